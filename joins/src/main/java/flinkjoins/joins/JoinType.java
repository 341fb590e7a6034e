package flinkjoins.joins;

/**
 * Which results a join emits. Where a result has no row from one side, the join's function gets {@code null} for it.
 *
 * <p>For instance, with orders on the left and payments on the right, {@link #SEMI} lists the orders that were paid and
 * {@link #ANTI} the orders that were not:
 *
 * <pre>{@code
 * IntervalJoin.of(orders, payments)
 *         .between(Duration.ZERO, Duration.ofHours(1))
 *         .type(JoinType.ANTI)
 *         .apply((order, none) -> order.id() + " is unpaid");
 * }</pre>
 */
public enum JoinType {
    /** Each pair of partners. */
    INNER,
    /** Each pair, and each left row that has no partner. */
    LEFT,
    /** Each pair, and each right row that has no partner. */
    RIGHT,
    /** Each pair, and each row of either side that has no partner. */
    FULL,
    /** Each left row that has a partner, once, and without the partner. */
    SEMI,
    /** Each left row that has no partner. */
    ANTI;

    /** Whether a left row that has no partner is emitted. */
    public boolean keepsLeft() {
        return this == LEFT || this == FULL || this == ANTI;
    }

    /** Whether a right row that has no partner is emitted. */
    public boolean keepsRight() {
        return this == RIGHT || this == FULL;
    }
}
