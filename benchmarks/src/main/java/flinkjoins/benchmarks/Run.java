package flinkjoins.benchmarks;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkState;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.checkpoint.CompletedCheckpointStats;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Measures one job on a cluster in this JVM, from the first row that the join takes.
 *
 * <p>The stream is endless, and every contender reads the same one. A run lasts until it has read its shape's rows,
 * run for the least time, and completed a checkpoint of its full state. So a fast join reads further, with the same
 * number of rows held, and a greater part of its run is at full state. The job is then cancelled, and may be restored.
 *
 * @param leastSeconds the least time
 * @param limitSeconds the time after which a run ends in any case
 * @param round counted from 0. Only the first is restored: Flink's join can take several times as long for that as to run.
 */
record Run(double leastSeconds, double limitSeconds, Duration checkpointInterval, int round) {

    @SuppressWarnings("try") // MiniCluster.close may throw any exception.
    Figures measure(Figures.Cell cell, Comparison.Contender contender) throws Exception {
        Shape shape = Shape.named(cell.shape(), cell.scale());
        Comparison.Join join = Comparison.named(cell.comparison()).join(contender);
        Path folder = Files.createTempDirectory("join-benchmark");
        Configuration config = configuration(cell.backend(), folder);
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(config);
        Input.chain(join.apply(Input.of(env, shape)), Types.LONG, new Meter(shape, join.watermarkDelay(shape)))
                .sinkTo(new DiscardingSink<>());
        JobGraph graph = env.getStreamGraph().getJobGraph();
        checkState(graph.getNumberOfVertices() == 2, "The meter must be in the task of the join");
        try (MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(config)
                .setCommonBindAddress("127.0.0.1")
                .build())) {
            cluster.start();
            Job job = Job.start(cluster, graph);
            Meter meter = requireNonNull(Meter.OPENED.get());
            long rowsBefore = meter.rows();
            long start = System.nanoTime();
            job.await(() -> since(start) >= limitSeconds
                    || (since(start) >= leastSeconds && meter.rows() >= shape.rows() && meter.hasFullCheckpoint()));
            double seconds = since(start);
            long rows = meter.rows();
            double pause = meter.longestPause(System.nanoTime()) / 1e9;
            List<Meter.Checksum> checksums = meter.checksums();
            boolean full = meter.hasFullCheckpoint();
            long heap = liveHeap();
            CompletedCheckpointStats last = job.cancel();
            Figures.Checkpoint checkpoint = last == null || round > 0 ? null : restore(cluster, graph, last, full);
            return new Figures(
                    cell,
                    contender,
                    round,
                    rows - rowsBefore,
                    seconds,
                    rows < shape.rows(),
                    pause,
                    heap,
                    checkpoint,
                    checksums);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private Configuration configuration(String backend, Path folder) {
        return Configuration.fromMap(Map.of(
                "rest.bind-address", "127.0.0.1",
                "rest.bind-port", "0",
                "parallelism.default", "1",
                "restart-strategy.type", "none",
                "taskmanager.memory.managed.size", "512m",
                "state.backend.type", backend,
                "execution.checkpointing.interval", checkpointInterval.toMillis() + "ms",
                "execution.checkpointing.incremental", "true",
                "execution.checkpointing.dir", folder.toUri().toString(),
                "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION"));
    }

    /** Times a restore from the job's submission, on the cluster that is already running, as after a failure. */
    private static Figures.Checkpoint restore(
            MiniCluster cluster, JobGraph graph, CompletedCheckpointStats last, boolean full) throws Exception {
        graph.setJobID(new JobID());
        graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(last.getExternalPath()));
        long start = System.nanoTime();
        Job job = Job.start(cluster, graph);
        double seconds = since(start);
        job.cancel();
        return new Figures.Checkpoint(last.getStateSize(), seconds, full);
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    private static double since(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    private record Job(MiniCluster cluster, JobID id, CompletableFuture<JobResult> end) {

        /** Returns once the join has processed a row. Flink counts a row just before it is processed. */
        static Job start(MiniCluster cluster, JobGraph graph) throws Exception {
            Meter.OPENED.set(null);
            JobID id = cluster.submitJob(graph).get().getJobID();
            Job job = new Job(cluster, id, cluster.requestJobResult(id));
            job.await(() -> {
                Meter meter = Meter.OPENED.get();
                return meter != null && meter.rows() > 1;
            });
            return job;
        }

        void await(BooleanSupplier condition) {
            while (!condition.getAsBoolean()) {
                if (end.isDone()) {
                    throw new IllegalStateException(
                            "The job ended early",
                            end.join().getSerializedThrowable().orElse(null));
                }
                LockSupport.parkNanos(10_000_000);
            }
        }

        /** Returns the last checkpoint that completed. */
        @Nullable
        CompletedCheckpointStats cancel() throws Exception {
            cluster.cancelJob(id).get();
            end.get();
            return requireNonNull(cluster.getArchivedExecutionGraph(id).get().getCheckpointStatsSnapshot())
                    .getHistory()
                    .getLatestCompletedCheckpoint();
        }
    }
}
