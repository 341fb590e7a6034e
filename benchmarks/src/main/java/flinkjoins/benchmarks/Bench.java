package flinkjoins.benchmarks;

import static org.apache.flink.util.Preconditions.checkState;

import flinkjoins.benchmarks.Suite.Comparison;
import flinkjoins.benchmarks.Suite.Lineup;
import flinkjoins.benchmarks.Suite.Rivals;
import flinkjoins.benchmarks.Suite.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.FileUtils;

/** Measures jobs on a Flink cluster in this JVM, and fails if jobs that should agree do not. */
final class Bench implements AutoCloseable {
    private static final double WARM_UP_SECONDS = 1;
    private static final int MOST_WARM_UPS = 4;

    /** A job's median speed, and the size of its checkpoint after four fifths of the rows. */
    record Figures(double rowsPerSecond, long checkpointBytes, Run.Answer answer) {}

    /** The outcome of a comparison, with the speed of a job that joins nothing as the limit. */
    record Result(Setting setting, String baseline, Figures theirs, Figures ours, Figures limit) {
        double ratio() {
            return ours.rowsPerSecond() / theirs.rowsPerSecond();
        }
    }

    private final int rounds;
    private final Path folder = Files.createTempDirectory("join-benchmarks");
    private final MiniCluster cluster;

    Bench(int rounds) throws Exception {
        this.rounds = rounds;
        Configuration config = new Configuration()
                .set(RestOptions.BIND_ADDRESS, "127.0.0.1")
                .set(RestOptions.BIND_PORT, "0")
                // What a TaskManager of the default size has for RocksDB.
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(512));
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(config)
                .setCommonBindAddress("127.0.0.1")
                .build());
        cluster.start();
    }

    Result compare(Comparison comparison) throws Exception {
        Setting setting = comparison.setting();
        Rivals rivals = comparison.rivals();
        List<Figures> figures = measure(List.of(rivals.theirs(), rivals.ours(), Job::nothing), setting);
        Result result = new Result(setting, rivals.baseline(), figures.get(0), figures.get(1), figures.get(2));
        Run.Answer ours = rivals.sameAnswer().equals(rivals.ours())
                ? result.ours().answer()
                : run(rivals.sameAnswer(), setting).answer();
        checkSame(result.theirs().answer(), ours, setting);
        return result;
    }

    List<Figures> compare(Lineup lineup) throws Exception {
        List<Figures> figures =
                measure(lineup.jobs().stream().map(Map.Entry::getValue).toList(), lineup.setting());
        figures.forEach(each -> checkSame(figures.get(0).answer(), each.answer(), lineup.setting()));
        return figures;
    }

    private List<Figures> measure(List<Job> jobs, Setting setting) throws Exception {
        List<Run.Outcome> first = new ArrayList<>();
        for (Job job : jobs) {
            first.add(warmUp(job, setting));
        }
        double[][] seconds = new double[jobs.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < jobs.size(); i++) {
                // No job should pay for the garbage of the one before.
                System.gc();
                Run.Outcome outcome = run(jobs.get(i), setting);
                checkSame(first.get(i).answer(), outcome.answer(), setting);
                seconds[i][round] = outcome.seconds();
            }
        }
        List<Figures> figures = new ArrayList<>();
        for (int i = 0; i < jobs.size(); i++) {
            Arrays.sort(seconds[i]);
            double speed = (double) setting.rows() / seconds[i][rounds / 2];
            figures.add(new Figures(
                    speed, first.get(i).checkpointBytes(), first.get(i).answer()));
        }
        return figures;
    }

    /** The first run, which is returned, also takes the checkpoint whose size is reported. */
    private Run.Outcome warmUp(Job job, Setting setting) throws Exception {
        Run.Outcome first = Run.of(cluster, folder, job, setting, setting.rows() / 5 * 4);
        double seconds = first.seconds();
        for (int runs = 1; runs < MOST_WARM_UPS && seconds < WARM_UP_SECONDS; runs++) {
            seconds += run(job, setting).seconds();
        }
        return first;
    }

    private Run.Outcome run(Job job, Setting setting) throws Exception {
        return Run.of(
                cluster,
                folder,
                job,
                setting,
                setting.rows() / (setting.workload().checkpoints() + 1));
    }

    private static void checkSame(Run.Answer expected, Run.Answer actual, Setting setting) {
        checkState(
                expected.equals(actual),
                "Results differ in %s on %s: %s and %s",
                setting.workload().name(),
                setting.backend(),
                expected,
                actual);
    }

    @Override
    public void close() throws IOException {
        cluster.closeAsync().join();
        FileUtils.deleteDirectory(folder.toFile());
    }
}
