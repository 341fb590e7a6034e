package flinkjoins.sql.run;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.input.Origin;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The timestamps and watermarks that the tables give to Flink SQL. They are those of the streams, except in two places
 * where Flink SQL would lose rows.
 *
 * <p>Its interval join takes the watermark to be at least 0, and forgets a key's rows if the earliest is not after 0. It
 * cannot join a row at or before the start of 1970. But its bounds only measure distances, so all times can be moved
 * forward together. That is done only if nobody can see it. Otherwise such a row is refused.
 *
 * @param ahead how far the times are moved
 * @param localDays the zone of the query's windows, if they are whole days outside UTC
 */
record TableTimes(
        boolean startsIn1970, long ahead, @Nullable ZoneId localDays) implements Serializable {
    /** Longer than the time from the year 1 to 1970, plus the widest bounds. */
    private static final long PAST_1970 = 1L << 46;

    /** The steps that never read or rename a column without naming it. A window and a union do. */
    private static final Pattern PLAIN_STEP =
            Pattern.compile("[ :+-]*(Calc|IntervalJoin|Join|GroupAggregate|Exchange|TableSourceScan)\\(");

    private static final Pattern BOUND =
            Pattern.compile("rowtime0? [<>]=? \\(?rowtime0?(?=\\)| [+-] -?\\d+:INTERVAL (?!YEAR|MONTH))");
    private static final Pattern PASSED_ON = Pattern.compile("(?<=\\[|, )rowtime0?(?=(, \\w+)*+])");

    /** Takes whether Flink's web UI, which shows the watermarks, is there to be looked at. */
    static TableTimes of(QueryPlan plan, List<Origin<?>> origins, boolean hasUi, @Nullable ZoneId localDays) {
        boolean startsIn1970 = plan.hasIntervalJoin();
        long earliest = origins.stream()
                .mapToLong(origin -> origin instanceof FileOrigin<?> file ? file.earliest() : Long.MAX_VALUE)
                .min()
                .orElseThrow();
        boolean mayBeEarly = earliest <= 0 || origins.stream().anyMatch(Origin::isTyped);
        boolean moves = startsIn1970 && mayBeEarly && !hasUi && onlyBoundsReadRowtime(plan);
        TableTimes times = new TableTimes(startsIn1970, moves ? PAST_1970 : 0, localDays);
        times.check(earliest);
        return times;
    }

    /** The plan's first step makes the result, so that step may not even pass the column on. */
    private static boolean onlyBoundsReadRowtime(QueryPlan plan) {
        List<String> steps = plan.execution().strip().lines().skip(1).toList();
        return BOUND.matcher(plan.execution()).find()
                && !steps.getFirst().contains("rowtime")
                && steps.stream().allMatch(step -> PLAIN_STEP.matcher(step).lookingAt())
                && steps.stream()
                        .map(step -> BOUND.matcher(step).replaceAll(""))
                        .noneMatch(
                                step -> PASSED_ON.matcher(step).replaceAll("").contains("rowtime"));
    }

    private void check(long time) {
        if (startsIn1970 && time <= -ahead) {
            throw new BadInputException("Flink's SQL interval join cannot join a row at " + Instant.ofEpochMilli(time)
                    + ", as its time starts after 1970-01-01T00:00:00Z; give the rows later times, or use rowtime only in"
                    + " the join's bounds and `time` elsewhere, without --ui");
        }
    }

    long timestamp(long given) {
        check(given);
        return given + ahead;
    }

    long watermark(long given) {
        if (localDays == null) {
            return given + ahead;
        }
        // Where clocks once went back at midnight, SQL ends the day at the first 23:59:59.999. So it is told of no time
        // after the last midnight.
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(given + 1), localDays);
        return day.atStartOfDay(localDays).toInstant().toEpochMilli() - 1;
    }
}
