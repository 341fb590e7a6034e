package flinkjoins.multiway;

import flinkjoins.runner.rule.EnrichmentRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;

/** Has {@code --explain} and {@code --timeline} show which weather each flight got. It is no part of the job. */
record TripRule() implements EnrichmentRule {

    @Override
    public String describe() {
        return "flights, with their departures and the weather";
    }

    @Override
    public Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        return new Reason("alone", "the job gave it neither a departure nor a weather report");
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return true;
    }
}
