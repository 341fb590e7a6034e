package flinkjoins.kafka;

import static org.awaitility.Awaitility.await;

import flinkjoins.kafka.run.Runner;
import flinkjoins.testkit.Run;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.JobListener;
import org.apache.flink.core.execution.SavepointFormatType;

/** The lesson on topics without an end, run in the background from its command line. */
final class EndlessRun implements JobListener, AutoCloseable {
    private final CompletableFuture<JobClient> job = new CompletableFuture<>();
    private final CompletableFuture<Run> run;

    EndlessRun(String arguments) {
        Runner lesson = new Runner(KafkaLesson.SETTINGS, (env, setup) -> {
            env.registerJobListener(this);
            KafkaLesson.priceOrders(env, setup);
        });
        run = CompletableFuture.supplyAsync(
                () -> Run.of(lesson::run, arguments + " --checkpoint-interval 200ms --max-delay 0ms"),
                task -> new Thread(task).start());
    }

    void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2)).pollInSameThread().until(() -> {
            if (run.isDone()) {
                throw new AssertionError("The job has ended: " + run.join().err());
            }
            return condition.call();
        });
    }

    Path stopWithSavepoint(Path folder) {
        String saved = job.join()
                .stopWithSavepoint(false, folder.toUri().toString(), SavepointFormatType.CANONICAL)
                .join();
        run.join();
        return Path.of(URI.create(saved));
    }

    @Override
    public void onJobSubmitted(JobClient client, Throwable failure) {
        job.complete(client);
    }

    @Override
    public void onJobExecuted(JobExecutionResult result, Throwable failure) {}

    @Override
    public void close() {
        if (!run.isDone()) {
            job.join().cancel();
        }
        run.join();
    }
}
