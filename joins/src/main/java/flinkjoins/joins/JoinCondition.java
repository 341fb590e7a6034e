package flinkjoins.joins;

import java.io.Serializable;

/**
 * What two rows must have in common to be partners, besides their key and their times. It must give the same answer
 * for the same rows every time, and must not change them.
 *
 * <pre>{@code
 * join.where((order, payment) -> payment.amount().equals(order.total()))
 * }</pre>
 *
 * @param <L> a left row
 * @param <R> a right row
 */
@FunctionalInterface
public interface JoinCondition<L, R> extends Serializable {
    /** Whether the two rows can be partners. */
    boolean test(L left, R right) throws Exception;
}
