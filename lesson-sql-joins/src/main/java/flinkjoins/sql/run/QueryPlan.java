package flinkjoins.sql.run;

import flinkjoins.runner.rule.AnyTimeRule;
import flinkjoins.runner.rule.AsOfRule;
import flinkjoins.runner.rule.Bounds;
import flinkjoins.runner.rule.IntervalRule;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.LocalDayWindows;
import flinkjoins.runner.rule.WindowRule;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.Table;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/** What Flink's plan says of a query, so that its explanation follows the SQL that really runs. */
record QueryPlan(String explained) {
    private static final Pattern JOIN = Pattern.compile("(?m)^[ :+-]*(\\w*Join)\\(.*");
    private static final Pattern TABLE = Pattern.compile("TableSourceScan\\(table=\\[\\[\\w+, \\w+, (\\w+)");

    static QueryPlan of(Table query) {
        return new QueryPlan(query.explain(ExplainDetail.CHANGELOG_MODE));
    }

    /** The operators that will run. */
    String execution() {
        return explained.substring(explained.indexOf("== Optimized Execution Plan =="));
    }

    boolean retracts() {
        return find("Physical Plan ==\\s+.*changelogMode=\\[I]").isEmpty();
    }

    /** Whether only one join can retract rows, so that every retracted row is a row without a partner. */
    boolean pairsAreFinal() {
        return joins().size() == 1
                && find("Aggregate\\(|Rank\\(|Deduplicate\\(|Limit\\(").isEmpty();
    }

    boolean hasIntervalJoin() {
        return joins().stream().anyMatch(join -> join.group(1).equals("IntervalJoin"));
    }

    Optional<Duration> windowSize() {
        return find("TUMBLE\\(.*?size=\\[([^]]+)]").map(size -> TimeUtils.parseDuration(size.group(1)));
    }

    /** Takes the zone that windows of whole days start in, if they are not those of UTC. */
    JoinRule rule(@Nullable ZoneId localDays) {
        List<String> tables = TABLE.matcher(execution())
                .results()
                .map(table -> table.group(1))
                .toList();
        if (joins().stream().allMatch(join -> join.group(1).equals("Join"))
                && (joins().size() != 1 || tables.size() != 2)) {
            return find("Window|TUMBLE|HOP").isPresent() ? JoinRule.UNKNOWN : new AnyTimeRule("query", "");
        } else if (joins().size() != 1
                || tables.size() != 2
                || !tables.getFirst().equals("orders")) {
            return JoinRule.UNKNOWN;
        }
        Optional<Long> least = offset(">=");
        return switch (joins().getFirst().group(1)) {
            // The plan measures the bounds from the right row.
            case "IntervalJoin" ->
                find("leftLowerBound=(-?\\d+), leftUpperBound=(-?\\d+)")
                        .<JoinRule>map(bounds -> new IntervalRule(
                                Bounds.ofMillis(-Long.parseLong(bounds.group(2)), -Long.parseLong(bounds.group(1)))))
                        .orElse(JoinRule.UNKNOWN);
            case "WindowJoin" ->
                windowSize()
                        .<JoinRule>map(size -> new WindowRule(
                                localDays == null
                                        ? TumblingEventTimeWindows.of(size)
                                        : new LocalDayWindows(size, size, localDays),
                                0))
                        .orElse(JoinRule.UNKNOWN);
            case "TemporalJoin" ->
                new AsOfRule(least.map(millis -> Duration.ofMillis(-millis)).orElse(null));
            case "Join" ->
                least.flatMap(lower -> offset("<=").map(upper -> AnyTimeRule.filteredBy(Bounds.ofMillis(lower, upper))))
                        .orElse(new AnyTimeRule("regular join"));
            default -> JoinRule.UNKNOWN;
        };
    }

    /** The N of a condition such as {@code r.time >= o.time + N}. */
    private Optional<Long> offset(String comparison) {
        return find("time0 " + comparison + " \\((?:row)?time ([+-]) (-?\\d+):INTERVAL")
                .map(match -> Long.parseLong(match.group(2)) * (match.group(1).equals("-") ? -1 : 1));
    }

    private List<MatchResult> joins() {
        return JOIN.matcher(execution()).results().toList();
    }

    private Optional<MatchResult> find(String pattern) {
        return Pattern.compile(pattern).matcher(explained).results().findFirst();
    }
}
