package flinkjoins.joins;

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
 * never change the rows below or the class {@link Event}. To add one, run with {@code -Dsavepoints.to=FOLDER}.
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
    @CsvSource({"interval-join, hashmap", "interval-join, rocksdb", "as-of-join, hashmap", "as-of-join, rocksdb"})
    void savepointOfFormat1IsRestored(String join, String backend) throws Exception {
        URI savepoint = getClass().getResource("/savepoints/1/" + join).toURI();
        assertThat(resume(join, savepoint.toString(), backend)).containsExactlyInAnyOrderElementsOf(expected(join));
    }

    @ParameterizedTest
    @ValueSource(strings = {"interval-join", "as-of-join"})
    void savepointFromRocksDbIsRestoredOnTheHeap(String join, @TempDir Path temporary) throws Exception {
        StreamExecutionEnvironment env =
                JobTest.environment(new Configuration().set(StateBackendOptions.STATE_BACKEND, "rocksdb"));
        DataStream<Long> endless = env.fromSequence(0, Long.MAX_VALUE - 1).setParallelism(1);
        join(join, endless, LEFT_BEFORE, RIGHT_BEFORE).setParallelism(2).sinkTo(new DiscardingSink<>());
        Script.PLAYED.drainPermits();
        JobClient job = env.executeAsync();
        Script.PLAYED.acquire(2);
        String folder = Path.of(System.getProperty("savepoints.to", temporary.toString()), join)
                .toUri()
                .toString();
        // A savepoint is refused until every task has started.
        String savepoint = await().ignoreExceptions()
                .until(
                        () -> job.triggerSavepoint(folder, SavepointFormatType.CANONICAL)
                                .get(),
                        path -> true);
        job.cancel().get();

        assertThat(resume(join, savepoint, "hashmap")).containsExactlyInAnyOrderElementsOf(expected(join));
    }

    private static List<String> resume(String join, String savepoint, String backend) throws Exception {
        StreamExecutionEnvironment env = JobTest.environment(new Configuration()
                .set(StateBackendOptions.STATE_BACKEND, backend)
                .set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint)
                .set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, true));
        DataStream<Long> once = env.fromSequence(0, 0).setParallelism(1).uid("a new source");
        List<Event> right = new ArrayList<>(RIGHT_AFTER);
        right.add(0, LATE);
        return join(join, once, LEFT_AFTER, right).setParallelism(3).executeAndCollect(1_000);
    }

    private static SingleOutputStreamOperator<String> join(
            String name, DataStream<Long> ticks, List<Event> left, List<Event> right) {
        Rig.Join join = name.equals("as-of-join") ? AsOfJoinTest.maxAge(30) : IntervalJoinTest.full(-5, 5);
        DataStream<String> joined = join.of(Script.play(ticks, left, WATERMARK), Script.play(ticks, right, WATERMARK));
        return ((SingleOutputStreamOperator<String>) joined).uid(name);
    }

    /** The whole join, less the pairs that came out before the savepoint. */
    private static List<String> expected(String join) {
        boolean asOf = join.equals("as-of-join");
        // The as-of join takes a late version, and the interval join does not.
        List<Event> rightAfter = asOf ? List.of(LATE, RIGHT_AFTER.get(0)) : RIGHT_AFTER;
        var all = new Reference<>(stamped(LEFT_BEFORE, LEFT_AFTER), stamped(RIGHT_BEFORE, rightAfter), true, !asOf);
        List<Pair<Event, Event>> pairs =
                new ArrayList<>(join.equals("as-of-join") ? all.asOf(30) : all.interval(-5, 5));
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
