package flinkjoins.joins;

import flinkjoins.joins.Page.Row;
import org.apache.flink.api.common.functions.JoinFunction;

/** Pairs each row with those that wait on the other side, then lets it wait until no partner can come. */
final class IntervalJoinOperator<K, L, R, O> extends JoinOperator<K, L, R, O> {
    private static final long serialVersionUID = 1L;

    // Both are inclusive. A left row's partners lie in [time + lower, time + upper], and a right row's in
    // [time - upper, time - lower].
    private final long lower;
    private final long upper;
    private final boolean keepLeft;
    private final boolean keepRight;

    IntervalJoinOperator(
            Settings<L, R> settings,
            JoinFunction<L, R, O> function,
            long lower,
            long upper,
            boolean keepLeft,
            boolean keepRight) {
        super("interval-join", settings, function);
        this.lower = lower;
        this.upper = upper;
        this.keepLeft = keepLeft;
        this.keepRight = keepRight;
    }

    @Override
    void onLeft(KeyState<L, R> state, Row<L> left) throws Exception {
        state.right.match(plus(left.time, lower - 1), plus(left.time, upper), rightPages, right -> {
            left.matched = true;
            emit(left.value, right.value, Math.max(left.time, right.time));
        });
        state.left.add(left, leftPages);
    }

    @Override
    void onRight(KeyState<L, R> state, Row<R> right) throws Exception {
        state.left.match(plus(right.time, -upper - 1), plus(right.time, -lower), leftPages, left -> {
            right.matched = true;
            emit(left.value, right.value, Math.max(left.time, right.time));
        });
        state.right.add(right, rightPages);
    }

    @Override
    long due(KeyState<L, R> state) {
        return Math.min(
                state.left.isEmpty() ? Long.MAX_VALUE : plus(state.left.firstTime(), upper),
                state.right.isEmpty() ? Long.MAX_VALUE : plus(state.right.firstTime(), -lower));
    }

    @Override
    void advance(KeyState<L, R> state, long complete) throws Exception {
        state.left.removeWhile(time -> plus(time, upper) <= complete, leftPages, left -> {
            if (keepLeft && !left.matched) {
                emit(left.value, null, plus(left.time, Math.max(upper, 0)));
            }
        });
        state.right.removeWhile(time -> plus(time, -lower) <= complete, rightPages, right -> {
            if (keepRight && !right.matched) {
                emit(null, right.value, plus(right.time, Math.max(-lower, 0)));
            }
        });
    }
}
