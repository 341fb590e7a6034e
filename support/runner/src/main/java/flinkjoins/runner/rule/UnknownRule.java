package flinkjoins.runner.rule;

import java.util.List;

/** Stands for a job whose windows or bounds cannot be read from it. Its explanation gives no reasons. */
public record UnknownRule() implements JoinRule {
    @Override
    public String describe() {
        return "a join of the job's own";
    }

    @Override
    public List<Span> reach(TracedRow row, KeyTimes times) {
        return List.of(new Span(-FOR_EVER, FOR_EVER));
    }

    @Override
    public Reason whyApart(TracedRow row, TracedRow nearest, KeyTimes times) {
        return whyPassedOver(row, nearest, times);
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
