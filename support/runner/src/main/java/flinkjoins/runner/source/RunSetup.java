package flinkjoins.runner.source;

import flinkjoins.joins.JoinType;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.input.Origin;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.TracedRow;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the source and the sink know of a run.
 *
 * @param staysOpen whether no final watermark follows an input's last row, unless that input is bounded
 * @param focus the rows to report, if the run is being explained
 * @param keysInFocus their keys, as far as the first reading of the files has found them
 * @param countsReasons whether to report which rows are in the results
 */
public record RunSetup(
        List<TimedInput<?>> streams,
        JoinRule rule,
        JoinType type,
        Pace pace,
        boolean staysOpen,
        ZoneId zone,
        @Nullable Focus focus,
        Set<String> keysInFocus,
        boolean countsReasons)
        implements Serializable {

    /** An input, with the lesson's strategy for it. */
    public record TimedInput<T>(Origin<T> origin, WatermarkStrategy<T> watermarks) implements Serializable {

        /** Describes rows by the timestamp that Flink knows them by, which the strategy may have chosen. */
        public Function<Object, TracedRow> tracer(int position) {
            LessonInput<T> input = origin.input();
            ToLongFunction<T> times = timestamps();
            return any -> {
                T row = input.type().getTypeClass().cast(any);
                return new TracedRow(position, input.keyOf(row), times.applyAsLong(row), input.labelOf(row));
            };
        }

        /** A row comes stamped with its own time, as one from Kafka does with the time of its record. */
        ToLongFunction<T> timestamps() {
            TimestampAssigner<T> assigner = watermarks.createTimestampAssigner(UnregisteredMetricsGroup::new);
            return row -> assigner.extractTimestamp(row, origin.input().timeOf(row));
        }
    }

    public LessonInput<?> input(int position) {
        return streams.get(position).origin().input();
    }

    /** The inputs that are files. */
    public List<FileOrigin<?>> files() {
        return streams.stream()
                .<FileOrigin<?>>flatMap(
                        each -> each.origin() instanceof FileOrigin<?> file ? Stream.of(file) : Stream.of())
                .toList();
    }

    /** Whether the results are left rows, which do not show their partners. */
    public boolean showsLeftRowsOnly() {
        return type == JoinType.SEMI || type == JoinType.ANTI;
    }

    /** Whether all rows are known beforehand. */
    public boolean isAllFiles() {
        return streams.stream().allMatch(stream -> stream.origin() instanceof FileOrigin);
    }

    public boolean isTwoFiles() {
        return isAllFiles() && streams.size() == 2;
    }

    /** How far behind an input's own watermark the one that Flink gets must stay. */
    long slack() {
        return pace.isStepwise()
                ? 0
                : rule.slack(streams.stream()
                        .map(stream -> stream.origin() instanceof FileOrigin<?> file ? file.overdue() : 0L)
                        .toList());
    }
}
