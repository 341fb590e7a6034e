package flinkjoins.joins;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Real savepoints of real jobs. Those under {@code savepoints} were written by earlier releases: never replace one, and
 * never change the rows below or the class {@link Event}. To add one, run with {@code -Dsavepoints.to=FOLDER}
 * on the oldest Flink, since an older Flink cannot read a newer one's savepoints.
 */
class SavepointTest {
    private static final long WATERMARK = 100;

    // Key 0 has enough rows for pages. Key 1 has a version in force, or a matched row. Key 2 has an unmatched row.
    private static final List<Event> LEFT_BEFORE = Stream.concat(
                    IntStream.range(100, 170).mapToObj(time -> new Event(0, time, "a" + time)),
                    Stream.of(new Event(1, 100, "b"), new Event(2, 100, "c")))
            .toList();
    private static final List<Event> RIGHT_BEFORE =
            List.of(new Event(0, 120, "x"), new Event(1, 98, "y"), new Event(3, 100, "z"));
    private static final List<Event> LEFT_AFTER = List.of(new Event(1, 101, "d"));
    private static final List<Event> RIGHT_AFTER = List.of(new Event(0, 160, "w"));
    private static final Event LATE = new Event(2, WATERMARK - 1, "late");

    @ParameterizedTest
    @CsvSource({
        "1, interval-join, hashmap, 1",
        "1, interval-join, rocksdb, 3",
        "1, as-of-join, hashmap, 5",
        "1, as-of-join, rocksdb, 1",
        "2, interval-join, rocksdb, 1",
        "2, as-of-join, hashmap, 3",
        "2, match-join, rocksdb, 5",
        "2, nearest-join, hashmap, 1",
        "3, interval-join, hashmap, 3",
        "3, as-of-join, rocksdb, 1",
        "3, match-join, hashmap, 1",
        "3, nearest-join, rocksdb, 5"
    })
    void releasedSavepointIsRestored(int format, String join, String backend, int parallelism) throws Exception {
        URI savepoint =
                getClass().getResource("/savepoints/" + format + "/" + join).toURI();

        assertThat(resume(join, savepoint.toString(), backend, parallelism))
                .containsExactlyInAnyOrderElementsOf(expected(join));
    }

    @ParameterizedTest
    @CsvSource({"interval-join, rocksdb", "as-of-join, hashmap"})
    void format1IsMigratedOnceAndTheNextSavepointHasEveryRow(String join, String backend, @TempDir Path temporary)
            throws Exception {
        String old = getClass().getResource("/savepoints/1/" + join).toURI().toString();
        String migrated = save(join, restoring(old, backend), List.of(), List.of(), temporary);

        assertThat(resume(join, migrated, backend, 3)).containsExactlyInAnyOrderElementsOf(expected(join));
    }

    @ParameterizedTest
    @ValueSource(strings = {"interval-join", "as-of-join", "match-join", "nearest-join"})
    void savepointFromRocksDbIsRestoredOnTheHeap(String join, @TempDir Path temporary) throws Exception {
        Configuration config = new Configuration().set(StateBackendOptions.STATE_BACKEND, "rocksdb");
        Path folder = Path.of(System.getProperty("savepoints.to", temporary.toString()), join);
        String savepoint = save(join, config, LEFT_BEFORE, RIGHT_BEFORE, folder);

        assertThat(resume(join, savepoint, "hashmap", 3)).containsExactlyInAnyOrderElementsOf(expected(join));
    }

    private static String save(String join, Configuration config, List<Event> left, List<Event> right, Path folder)
            throws Exception {
        StreamExecutionEnvironment env = JobTest.environment(config);
        DataStream<Long> endless =
                env.fromSequence(0, Long.MAX_VALUE - 1).setParallelism(1).uid("source " + left.size());
        join(join, endless, left, right).setParallelism(2).sinkTo(new DiscardingSink<>());
        Script.PLAYED.drainPermits();
        JobClient job = env.executeAsync();
        Script.PLAYED.acquire(2);
        // A savepoint is refused until every task has started.
        String savepoint = await().ignoreExceptions()
                .until(
                        () -> job.triggerSavepoint(folder.toUri().toString(), SavepointFormatType.CANONICAL)
                                .get(),
                        path -> true);
        job.cancel().get();
        return savepoint;
    }

    private static Configuration restoring(String savepoint, String backend) {
        return new Configuration()
                .set(StateBackendOptions.STATE_BACKEND, backend)
                .set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint)
                .set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, true);
    }

    private static List<String> resume(String join, String savepoint, String backend, int parallelism)
            throws Exception {
        StreamExecutionEnvironment env = JobTest.environment(restoring(savepoint, backend));
        DataStream<Long> once = env.fromSequence(0, 0).setParallelism(1).uid("a new source");
        return join(join, once, LEFT_AFTER, List.of(LATE, RIGHT_AFTER.get(0)))
                .setParallelism(parallelism)
                .executeAndCollect(1_000);
    }

    private static SingleOutputStreamOperator<String> join(
            String name, DataStream<Long> ticks, List<Event> left, List<Event> right) {
        Rig.Join join = switch (name) {
            case "interval-join" -> IntervalJoinTest.full(-5, 5);
            case "as-of-join" -> AsOfJoinTest.maxAge(30);
            case "match-join" ->
                (l, r) -> MatchJoin.of(l, r)
                        .between(ofMillis(-5), ofMillis(5))
                        .fullOuter()
                        .apply(Event::pair);
            default ->
                (l, r) -> AsOfJoin.of(l, r)
                        .direction(AsOfJoin.Direction.NEAREST)
                        .leftOuter()
                        .apply(Event::pair);
        };
        // The nearest join is saved later, when some of its rows have alarms.
        long watermark = name.equals("nearest-join") && left.size() > 1 ? WATERMARK + 1 : WATERMARK;
        DataStream<String> joined = join.of(Script.play(ticks, left, watermark), Script.play(ticks, right, watermark));
        return ((SingleOutputStreamOperator<String>) joined).uid(name);
    }

    /** The whole join, less the pairs that came out before the savepoint. Only the as-of joins take a late row. */
    private static List<String> expected(String join) {
        List<Stamped<Event>> left = stamped(LEFT_BEFORE, LEFT_AFTER);
        var onTime = new Reference<>(left, stamped(RIGHT_BEFORE, RIGHT_AFTER), true, true);
        var withLate = new Reference<>(left, stamped(RIGHT_BEFORE, List.of(LATE, RIGHT_AFTER.get(0))), true, false);
        List<Pair<Event, Event>> pairs = new ArrayList<>(
                switch (join) {
                    case "interval-join" -> onTime.interval(-5, 5);
                    case "as-of-join" -> withLate.asOf(30);
                    case "match-join" -> onTime.match(-5, 5, (l, r) -> true);
                    default -> withLate.asOf(Reference.Direction.NEAREST, false, Long.MAX_VALUE, version -> false);
                });
        if (join.equals("interval-join")) {
            pairs.removeAll(
                    new Reference<>(stamped(LEFT_BEFORE, List.of()), stamped(RIGHT_BEFORE, List.of()), false, false)
                            .interval(-5, 5));
        }
        return pairs.stream().map(pair -> Event.pair(pair.left(), pair.right())).toList();
    }

    private static List<Stamped<Event>> stamped(List<Event> before, List<Event> after) {
        return Stream.concat(before.stream(), after.stream())
                .map(row -> new Stamped<>(row.key(), row.time(), row))
                .toList();
    }
}
