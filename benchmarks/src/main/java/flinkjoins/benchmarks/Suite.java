package flinkjoins.benchmarks;

import static flinkjoins.benchmarks.Workload.atRandom;
import static flinkjoins.benchmarks.Workload.inTurn;
import static flinkjoins.benchmarks.Workload.skewed;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What is measured. The rows of a quick run are about as many as the slowest job gets through in a few seconds. */
final class Suite {

    /** A workload on a back end. */
    record Setting(Workload workload, String backend, long rows) {}

    /** Two jobs, and the one that must give the baseline's results: ours, unless ours does more. */
    record Rivals(String baseline, Job theirs, Job ours, Job sameAnswer) {
        Rivals(String baseline, Job theirs, Job ours) {
            this(baseline, theirs, ours, ours);
        }
    }

    /** The library against one of Flink's joins. */
    record Comparison(Setting setting, Rivals rivals) {}

    /** Named jobs that give the same results, with no baseline. */
    record Lineup(Setting setting, List<Map.Entry<String, Job>> jobs) {}

    private static final Workload HOT_KEYS = Workload.of("hot-keys", inTurn(8), -50, 50, 5_000);
    private static final Workload DENSE = Workload.of("dense", inTurn(8), -500, 500, 100);
    private static final Workload UNIQUE_KEYS = Workload.of("unique-keys", row -> row / 2, 0, 60_000, 100);

    private Suite() {}

    static List<Comparison> comparisons() {
        Workload oneHour = Workload.of("one-hour", inTurn(1), 0, 3_600_000, 100).withTimes(row -> row * 3_000);
        Workload bursts = Workload.of("bursts", inTurn(8), -50, 50, 100).withTimes(row -> row / 1_000 * 1_000);
        Workload large =
                Workload.of("1kb-rows", atRandom(1_000), -500, 500, 30_000).withPayload(1_024);
        Workload skewedKeys = Workload.of("skewed-keys", skewed(10_000), -1_000, 1_000, 1_000);
        Workload manyKeys = Workload.of("many-keys", atRandom(200_000), -150_000, 150_000, 100);
        Workload sparse = Workload.of("full-outer", atRandom(1_000), -500, 500, 1_000);

        Rivals builtIn = new Rivals("intervalJoin", Job::builtIn, Job::inner);
        Rivals sqlInterval = new Rivals("sqlIntervalJoin", SqlJobs::leftInterval, Job::left);
        Rivals sqlTemporal = new Rivals("sqlTemporalJoin", SqlJobs::temporal, Job::asOf);
        return Stream.of(
                        compare(builtIn, HOT_KEYS, 400_000, 20_000),
                        compare(builtIn, DENSE, 800_000, 20_000),
                        compare(builtIn, UNIQUE_KEYS, 1_500_000, 120_000),
                        compare(builtIn, oneHour, 80_000, 4_000),
                        compare(builtIn, bursts, 1_000_000, 40_000),
                        compare(builtIn, large, 200_000, 50_000),
                        compare(builtIn, skewedKeys, 800_000, 30_000),
                        compare(builtIn, manyKeys, 600_000, 250_000),
                        compare(
                                new Rivals("intervalJoin", Job::builtIn, Job::full, Job::inner),
                                sparse,
                                1_000_000,
                                50_000),
                        compare(builtIn, HOT_KEYS.withCheckpoints(), 300_000, 15_000),
                        compare(builtIn, UNIQUE_KEYS.withCheckpoints(), 1_000_000, 100_000),
                        compare(builtIn, manyKeys.withCheckpoints(), 600_000, 150_000),
                        compare(sqlInterval, HOT_KEYS, 200_000, 15_000),
                        compare(sqlInterval, DENSE, 200_000, 15_000),
                        compare(sqlInterval, UNIQUE_KEYS, 600_000, 100_000),
                        compare(sqlTemporal, HOT_KEYS, 400_000, 30_000),
                        compare(sqlTemporal, DENSE, 1_000_000, 30_000),
                        // No version ever expires here, so the run must be long enough to overflow the cache.
                        compare(sqlTemporal, UNIQUE_KEYS, 600_000, 160_000))
                .flatMap(List::stream)
                .toList();
    }

    static List<Lineup> lineups() {
        List<Map.Entry<String, Job>> interval = List.of(Map.entry("interval", Job::inner));
        List<Map.Entry<String, Job>> asOf = List.of(Map.entry("as-of", Job::asOf));
        List<Map.Entry<String, Job>> windows = List.of(
                Map.entry("coGroup", WindowJobs.CO_GROUP),
                Map.entry("self-join", WindowJobs.SELF_JOIN),
                Map.entry("tagged-union", WindowJobs.TAGGED_UNION));
        return Stream.of(
                        lineUp(interval, Workload.of("backlog-1s", inTurn(1), -5, 5, 1_000), 2_000_000, 2_000_000),
                        lineUp(interval, Workload.of("backlog-5m", inTurn(1), -5, 5, 300_000), 2_000_000, 2_000_000),
                        lineUp(interval, Workload.of("backlog-20m", inTurn(1), -5, 5, 1_200_000), 2_000_000, 2_000_000),
                        lineUp(asOf, orders("orders-10s", 10_000), 1_000_000, 1_000_000),
                        lineUp(asOf, orders("orders-5m", 300_000), 600_000, 600_000),
                        lineUp(
                                windows,
                                Workload.of("people", atRandom(2_500), 0, 0, 100)
                                        .withPayload(8),
                                150_000,
                                60_000))
                .flatMap(List::stream)
                .toList();
    }

    private static Workload orders(String name, long lag) {
        return Workload.of(name, atRandom(100), 0, 0, lag).withPayload(100).withCheckpoints();
    }

    private static List<Comparison> compare(Rivals rivals, Workload workload, long heapRows, long rocksRows) {
        return settings(workload, heapRows, rocksRows)
                .map(setting -> new Comparison(setting, rivals))
                .toList();
    }

    private static List<Lineup> lineUp(
            List<Map.Entry<String, Job>> jobs, Workload workload, long heapRows, long rocksRows) {
        return settings(workload, heapRows, rocksRows)
                .map(setting -> new Lineup(setting, jobs))
                .toList();
    }

    private static Stream<Setting> settings(Workload workload, long heapRows, long rocksRows) {
        return Stream.of(new Setting(workload, "hashmap", heapRows), new Setting(workload, "rocksdb", rocksRows));
    }
}
