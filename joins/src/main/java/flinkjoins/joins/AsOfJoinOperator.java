package flinkjoins.joins;

import flinkjoins.joins.Page.Row;
import org.apache.flink.api.common.functions.JoinFunction;

/** Lets rows wait for the watermark, then replays both sides in time order, versions first. */
final class AsOfJoinOperator<K, L, R, O> extends JoinOperator<K, L, R, O> {
    private static final long serialVersionUID = 1L;

    static final long FOR_EVER = Long.MAX_VALUE;

    private final long maxAge;
    private final boolean keepLeft;

    AsOfJoinOperator(Settings<L, R> settings, JoinFunction<L, R, O> function, long maxAge, boolean keepLeft) {
        super("as-of-join", settings, function);
        this.maxAge = maxAge;
        this.keepLeft = keepLeft;
    }

    @Override
    void onLeft(KeyState<L, R> state, Row<L> left) throws Exception {
        state.left.add(left, leftPages);
    }

    @Override
    void onRight(KeyState<L, R> state, Row<R> version) throws Exception {
        state.right.add(version, rightPages);
    }

    @Override
    long due(KeyState<L, R> state) {
        if (maxAge == FOR_EVER && state.left.isEmpty() && state.right.isEmpty()) {
            return KeyState.NO_TIMER;
        }
        long nextRow = Math.min(state.left.firstTime(), state.right.firstTime());
        return state.inForce == null ? nextRow : Math.min(nextRow, goodUntil(state.inForce));
    }

    @Override
    void advance(KeyState<L, R> state, long complete) throws Exception {
        state.left.removeWhile(time -> time <= complete, leftPages, left -> {
            applyVersions(state, left.time);
            if (state.inForce != null && left.time <= goodUntil(state.inForce)) {
                emit(left.value, state.inForce.value, left.time);
            } else if (keepLeft) {
                emit(left.value, null, left.time);
            }
        });
        applyVersions(state, complete);
        if (maxAge != FOR_EVER && state.inForce != null && goodUntil(state.inForce) <= complete) {
            state.putInForce(null, rightPages);
        }
    }

    private void applyVersions(KeyState<L, R> state, long upTo) throws Exception {
        state.right.removeWhile(time -> time <= upTo, rightPages, version -> state.putInForce(version, rightPages));
    }

    private long goodUntil(Row<R> version) {
        return maxAge == FOR_EVER ? Long.MAX_VALUE : plus(version.time, maxAge);
    }
}
