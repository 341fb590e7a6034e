package flinkjoins.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.runtime.checkpoint.CheckpointStatsSnapshot;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.MathUtils;
import org.jspecify.annotations.Nullable;

/** One job, timed from its first row to its last result. Jobs run one at a time, in this JVM. */
final class Run {
    private static volatile @Nullable Run current;

    /** How many results there were, and a sum of their hashes. */
    record Answer(long count, long checksum) {}

    /** What a run gave, with the size of its first checkpoint, if it took any. */
    record Outcome(Answer answer, double seconds, long checkpointBytes) {}

    /** A number that stands for a result. */
    interface Digest<T> extends ToLongFunction<T>, Serializable {}

    private final MiniCluster cluster;
    private final JobID job;
    private final List<CompletableFuture<?>> checkpoints = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Answer> answer = new CompletableFuture<>();
    private volatile long startNanos;
    private volatile long endNanos;

    private Run(MiniCluster cluster, JobID job) {
        this.cluster = cluster;
        this.job = job;
    }

    static Outcome of(MiniCluster cluster, Path folder, Job job, Suite.Setting setting, long checkpointEvery)
            throws Exception {
        Configuration config = new Configuration()
                .set(CoreOptions.DEFAULT_PARALLELISM, 1)
                .set(PipelineOptions.GENERIC_TYPES, false)
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none")
                .set(StateBackendOptions.STATE_BACKEND, setting.backend());
        if (checkpointEvery < setting.rows()) {
            // The source asks for each checkpoint, so the clock must not.
            config.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofDays(365))
                    .set(
                            CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                            folder.toUri().toString());
        }
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(config);
        job.build(new Input(env, setting.workload(), setting.rows(), checkpointEvery));
        JobGraph graph = env.getStreamGraph().getJobGraph();
        Run run = new Run(cluster, graph.getJobID());
        current = run;
        cluster.executeJobBlocking(graph);
        return new Outcome(run.answer.get(), (run.endNanos - run.startNanos) / 1e9, run.firstCheckpointBytes());
    }

    private long firstCheckpointBytes() throws Exception {
        if (checkpoints.isEmpty()) {
            return 0;
        }
        for (CompletableFuture<?> checkpoint : checkpoints) {
            checkpoint.get();
        }
        CheckpointStatsSnapshot stats =
                cluster.getArchivedExecutionGraph(job).get().getCheckpointStatsSnapshot();
        return requireNonNull(stats.getHistory().getCheckpointById(1)).getStateSize();
    }

    static Run current() {
        return requireNonNull(current);
    }

    /** Starts the clock once every task is running, so that opening a back end is not timed. */
    void start() throws Exception {
        boolean running = false;
        while (!running) {
            running = true;
            for (var task : cluster.getExecutionGraph(job).get().getAllExecutionVertices()) {
                running &= task.getExecutionState() == ExecutionState.RUNNING;
            }
        }
        startNanos = System.nanoTime();
    }

    /** A checkpoint that fails, fails the task of that mailbox. */
    void requestCheckpoint(MailboxExecutor mailbox) {
        CompletableFuture<?> checkpoint = cluster.triggerCheckpoint(job);
        checkpoints.add(checkpoint.whenComplete((path, failure) -> {
            if (failure != null) {
                mailbox.execute(checkpoint::get, "Fail the job");
            }
        }));
    }

    /** Ends a job. */
    static <T> DataStreamSink<Long> sum(DataStream<T> results, Digest<T> digest) {
        return chain(results, Types.LONG, new Checksum<>(digest)).sinkTo(new DiscardingSink<>());
    }

    /** Flink 1.20 would give an operator a thread of its own. */
    static <I, O> SingleOutputStreamOperator<O> chain(
            DataStream<I> stream, TypeInformation<O> type, OneInputStreamOperator<I, O> operator) {
        SingleOutputStreamOperator<O> chained =
                stream.transform(operator.getClass().getSimpleName(), type, operator);
        ((PhysicalTransformation<O>) chained.getTransformation()).setChainingStrategy(ChainingStrategy.ALWAYS);
        return chained;
    }

    private static final class Checksum<T> extends AbstractStreamOperator<Long>
            implements OneInputStreamOperator<T, Long> {
        private static final long serialVersionUID = 1L;

        private final Digest<T> digest;
        private long count;
        private long sum;

        Checksum(Digest<T> digest) {
            this.digest = digest;
        }

        @Override
        public void processElement(StreamRecord<T> result) {
            count++;
            sum += MathUtils.longToIntWithBitMixing(digest.applyAsLong(result.getValue()));
        }

        @Override
        public void finish() {
            Run run = current();
            run.endNanos = System.nanoTime();
            run.answer.complete(new Answer(count, sum));
        }
    }
}
