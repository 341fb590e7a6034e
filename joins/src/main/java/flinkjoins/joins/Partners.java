package flinkjoins.joins;

import static flinkjoins.joins.Times.plus;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of one key can be partners in an interval or match join: those with {@code least <= right - left <= most}
 * that meet the condition. Ranges of time are given as a {@link Table} takes them.
 */
record Partners<L, R>(long least, long most, @Nullable JoinCondition<L, R> condition) implements Serializable {

    long afterForLeft(Row<L> left) {
        return plus(left.time, least - 1);
    }

    long upToForLeft(Row<L> left) {
        return plus(left.time, most);
    }

    long afterForRight(Row<R> right) {
        return plus(right.time, -most - 1);
    }

    long upToForRight(Row<R> right) {
        return plus(right.time, -least);
    }

    boolean meetCondition(Row<L> left, Row<R> right) throws Exception {
        return condition == null || condition.test(left.value(), right.value());
    }
}
