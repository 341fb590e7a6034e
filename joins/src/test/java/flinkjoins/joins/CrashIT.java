package flinkjoins.joins;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole jobs that crash after a checkpoint, three times, and go on from it with another parallelism. */
class CrashIT {
    private static final int ROWS = 9_000;
    private static final int DISORDER = 20;
    private static final int BOUND = 300;
    private static final List<Integer> PARALLELISMS = List.of(2, 3, 1, 2);

    private static final List<String> EXPECTED = expected();

    private static volatile List<String> kept = List.of();

    private static Event row(long number) {
        Random random = new Random(number * 0x9E3779B97F4A7C15L);
        return new Event(random.nextInt(200), number - random.nextInt(DISORDER), "#" + number);
    }

    private static boolean isLeft(Event row) {
        return row.name().hashCode() % 2 == 0;
    }

    @ParameterizedTest
    @CsvSource({"hashmap, changelog", "rocksdb, changelog", "rocksdb, unaligned", "hashmap, unaligned", "forst, aligned"
    })
    void everyJoinAgreesWithTheReference(String backend, String checkpoints, @TempDir Path folder) throws Exception {
        Map<String, String> settings = new HashMap<>(Map.of(
                "state.backend.type", backend,
                "restart-strategy.type", "none",
                "execution.state-recovery.claim-mode", "CLAIM",
                "pipeline.max-parallelism", "12",
                "execution.checkpointing.interval", "50 ms",
                "execution.checkpointing.incremental", "true",
                "execution.checkpointing.dir", folder.toUri().toString(),
                "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION",
                "execution.checkpointing.unaligned.enabled", Boolean.toString(checkpoints.equals("unaligned"))));
        if (checkpoints.equals("changelog")) {
            settings.putAll(Map.of(
                    "state.changelog.enabled", "true",
                    "state.changelog.storage", "filesystem",
                    "state.changelog.dstl.dfs.base-path",
                            folder.resolve("changelog").toUri().toString(),
                    "state.changelog.periodic-materialize.interval", "100 ms"));
        }
        for (int run = 0; run < PARALLELISMS.size() - 1; run++) {
            StreamExecutionEnvironment env = job(settings, PARALLELISMS.get(run), (run + 1) * ROWS / 4);
            assertThatThrownBy(env::execute).hasRootCauseMessage("crash");
            settings.put(StateRecoveryOptions.SAVEPOINT_PATH.key(), newestCheckpoint(folder));
        }
        job(settings, PARALLELISMS.get(PARALLELISMS.size() - 1), ROWS).execute();

        assertThat(kept.stream().sorted().toList()).isEqualTo(EXPECTED);
    }

    private static String newestCheckpoint(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.endsWith("_metadata"))
                    .map(Path::getParent)
                    .max(Comparator.comparingInt(
                            chk -> Integer.parseInt(chk.getFileName().toString().substring(4))))
                    .orElseThrow()
                    .toUri()
                    .toString();
        }
    }

    private static StreamExecutionEnvironment job(Map<String, String> settings, int parallelism, int crashFrom) {
        StreamExecutionEnvironment env = JobTest.environment(Configuration.fromMap(settings));
        DataStream<Event> rows = env.fromSequence(0, ROWS - 1)
                .uid("numbers")
                .map(new Crashing(crashFrom))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Event>forBoundedOutOfOrderness(ofMillis(DISORDER))
                        .withTimestampAssigner((row, none) -> row.time()));
        env.getConfig().setAutoWatermarkInterval(5);
        var left = rows.filter(CrashIT::isLeft).keyBy(Event::key);
        var right = rows.filter(row -> !isLeft(row)).keyBy(Event::key);
        List<KeyedJoin<Integer, Event, Event, ?>> joins = List.of(
                IntervalJoin.of(left, right)
                        .between(Duration.ZERO, ofMillis(BOUND))
                        .fullOuter(),
                MatchJoin.of(left, right)
                        .between(ofMillis(-BOUND), ofMillis(BOUND))
                        .fullOuter(),
                AsOfJoin.of(left, right).leftOuter(),
                AsOfJoin.of(left, right)
                        .direction(AsOfJoin.Direction.NEAREST)
                        .maxAge(ofMillis(BOUND))
                        .leftOuter());
        // These two write runs. The others have the default, with which they save only their logs.
        joins.get(0).cacheSize(MemorySize.parse("40kb"));
        joins.get(2).cacheSize(MemorySize.parse("40kb"));
        IntStream.range(0, joins.size())
                .<DataStream<String>>mapToObj(join -> joins.get(join)
                        .apply((l, r) -> join + " " + Event.pair(l, r), Types.STRING)
                        .setParallelism(parallelism)
                        .uid("join " + join))
                .reduce((a, b) -> a.union(b))
                .orElseThrow()
                .keyBy(result -> 0)
                .map(new Keeping())
                .uid("results")
                .sinkTo(new DiscardingSink<>());
        return env;
    }

    private static List<String> expected() {
        List<Stamped<Event>> left = new ArrayList<>();
        List<Stamped<Event>> right = new ArrayList<>();
        for (int number = 0; number < ROWS; number++) {
            Event row = row(number);
            (isLeft(row) ? left : right).add(new Stamped<>(row.key(), row.time(), row));
        }
        var reference = new Reference<>(left, right, true, true);
        List<List<Pair<Event, Event>>> joins = List.of(
                reference.interval(0, BOUND),
                reference.match(-BOUND, BOUND, (l, r) -> true),
                reference.asOf(Long.MAX_VALUE),
                reference.asOf(Reference.Direction.NEAREST, false, BOUND, version -> false));
        return IntStream.range(0, joins.size())
                .boxed()
                .flatMap(join ->
                        joins.get(join).stream().map(pair -> join + " " + Event.pair(pair.left(), pair.right())))
                .sorted()
                .toList();
    }

    /** From a given row on, it passes rows on slowly, and crashes once three more checkpoints are complete. */
    private static final class Crashing implements MapFunction<Long, Event>, CheckpointListener {
        private static final long serialVersionUID = 1L;
        private final int from;
        private long latest;
        private int checkpoints;

        Crashing(int from) {
            this.from = from;
        }

        @Override
        public Event map(Long number) {
            latest = number;
            if (checkpoints >= 3) {
                throw new IllegalStateException("crash");
            }
            // The further past its row, the slower it goes, so that the input cannot end before the crash.
            LockSupport.parkNanos(number < from ? 0 : (number - from) * (number - from) * 100);
            return row(number);
        }

        @Override
        public void notifyCheckpointComplete(long checkpoint) {
            checkpoints += latest >= from ? 1 : 0;
        }
    }

    /** Keeps the results in its state, so that each counts exactly once. */
    private static final class Keeping implements MapFunction<String, String>, CheckpointedFunction {
        private static final long serialVersionUID = 1L;
        private final List<String> results = new ArrayList<>();
        private transient ListState<String> state;

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            state = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("results", Types.STRING));
            state.get().forEach(results::add);
            kept = results;
        }

        @Override
        public String map(String result) {
            results.add(result);
            return result;
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            state.update(results);
        }
    }
}
