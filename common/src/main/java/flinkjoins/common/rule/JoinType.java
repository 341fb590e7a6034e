package flinkjoins.common.rule;

/** Which rows come out alone when they have no partner. */
public enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL;

    public boolean keepsLeft() {
        return this == LEFT || this == FULL;
    }

    public boolean keepsRight() {
        return this == RIGHT || this == FULL;
    }
}
