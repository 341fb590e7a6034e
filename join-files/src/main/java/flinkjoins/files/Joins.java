package flinkjoins.files;

import flinkjoins.joins.AsOfJoin;
import flinkjoins.joins.BoundedJoin;
import flinkjoins.joins.IntervalJoin;
import flinkjoins.joins.JoinType;
import flinkjoins.joins.KeyedJoin;
import flinkjoins.joins.MatchJoin;
import flinkjoins.runner.rule.Bounds;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.util.Collector;

/** Builds the join that the options name. */
final class Joins {
    private Joins() {}

    static DataStream<Pair> join(DataStream<FileRow> left, DataStream<FileRow> right, JoinOptions options) {
        if (options.kind() == JoinOptions.Kind.WINDOW) {
            return left.coGroup(right)
                    .where(FileRow::key)
                    .equalTo(FileRow::key)
                    .window(options.windows.inEventTime())
                    .apply(new InWindow(options.type));
        }
        KeyedJoin<String, FileRow, FileRow, ?> join = options.kind() == JoinOptions.Kind.ASOF
                ? asOf(left.keyBy(FileRow::key), right.keyBy(FileRow::key), options)
                : bounded(left.keyBy(FileRow::key), right.keyBy(FileRow::key), options);
        // Results are printed in the order of their times, and these would have the time of whichever partner came
        // first.
        if (options.type == JoinType.SEMI) {
            join.keepLeftTime();
        }
        return join.type(options.type).apply(Pair::new);
    }

    private static AsOfJoin<String, FileRow, FileRow> asOf(
            KeyedStream<FileRow, String> left, KeyedStream<FileRow, String> right, JoinOptions options) {
        AsOfJoin<String, FileRow, FileRow> join = AsOfJoin.of(left, right).direction(options.direction);
        options.maxAge.value().ifPresent(join::maxAge);
        if (options.strict) {
            join.strict();
        }
        return options.deletes() == null ? join : join.deletedWhen(FileRow::deleted);
    }

    private static BoundedJoin<String, FileRow, FileRow, ?> bounded(
            KeyedStream<FileRow, String> left, KeyedStream<FileRow, String> right, JoinOptions options) {
        Bounds bounds = options.bounds();
        BoundedJoin<String, FileRow, FileRow, ?> join = options.kind() == JoinOptions.Kind.MATCH
                ? MatchJoin.of(left, right).between(bounds.lower(), bounds.upper())
                : IntervalJoin.of(left, right).between(bounds.lower(), bounds.upper());
        if (bounds.lowerExclusive()) {
            join.lowerBoundExclusive();
        }
        return bounds.upperExclusive() ? join.upperBoundExclusive() : join;
    }

    /** Joins one key's rows in one window. */
    private record InWindow(JoinType type) implements CoGroupFunction<FileRow, FileRow, Pair> {
        @Override
        public void coGroup(Iterable<FileRow> lefts, Iterable<FileRow> rights, Collector<Pair> out) {
            boolean partnered = rights.iterator().hasNext();
            for (FileRow left : lefts) {
                if (partnered ? type == JoinType.SEMI : type.keepsLeft()) {
                    out.collect(new Pair(left, null));
                } else if (type != JoinType.ANTI) {
                    rights.forEach(right -> out.collect(new Pair(left, right)));
                }
            }
            if (type.keepsRight() && !lefts.iterator().hasNext()) {
                rights.forEach(right -> out.collect(new Pair(null, right)));
            }
        }
    }
}
