package flinkjoins.runner.rule;

/** How long a join holds a row in its state. A deadline is the rule's, and is met by the join's watermark. */
public enum Holding {
    UNTIL_DEADLINE,
    UNTIL_RESULT,
    UNTIL_RESULT_OR_DEADLINE,
    NOT_KNOWN;

    public boolean holds(boolean isPastDeadline, boolean isInAResult) {
        return switch (this) {
            case UNTIL_DEADLINE -> !isPastDeadline;
            case UNTIL_RESULT -> !isInAResult;
            case UNTIL_RESULT_OR_DEADLINE -> !isPastDeadline && !isInAResult;
            case NOT_KNOWN -> false;
        };
    }
}
