package flinkjoins.multiway;

import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.Span;
import flinkjoins.runner.rule.TracedRow;
import java.util.List;

/** Has {@code --explain} and {@code --timeline} show which weather each flight got. It is no part of the job. */
record TripRule() implements JoinRule {

    @Override
    public String describe() {
        return "flights, with their departures and the weather";
    }

    /** The time that a flight is looked up by is this lesson's subject, so nothing is assumed about it. */
    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        return List.of(new Span(-FOR_EVER, FOR_EVER));
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times) {
        return whyPassedOver(row, nearest, times);
    }

    @Override
    public Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        return new Reason("alone", "the job gave it neither a departure nor a weather report");
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return true;
    }

    @Override
    public boolean seeksPartner(TracedRow row) {
        return row.isLeft();
    }

    @Override
    public boolean isShaded(TracedRow row) {
        return false;
    }

    @Override
    public String shading() {
        return "";
    }
}
