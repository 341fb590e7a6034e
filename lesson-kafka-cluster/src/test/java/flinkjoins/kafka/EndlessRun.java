package flinkjoins.kafka;

import static org.awaitility.Awaitility.await;

import flinkjoins.kafka.run.RunningJob;
import flinkjoins.testkit.Run;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;

/** The lesson on topics without an end, run in the background from its command line. */
final class EndlessRun implements AutoCloseable {
    private final CompletableFuture<JobClient> job = new CompletableFuture<>();
    private final CompletableFuture<Run> run;

    /** Shortens the waits that the arguments do not set. */
    EndlessRun(String arguments) {
        String all = arguments
                + (arguments.contains("--checkpoint-interval") ? "" : " --checkpoint-interval 300ms")
                + (arguments.contains("--max-delay") ? "" : " --max-delay 0ms")
                + (arguments.contains("--idle-after") ? "" : " --idle-after 300ms");
        run = CompletableFuture.supplyAsync(
                () -> {
                    RunningJob.ON_START.set(job::complete);
                    return KafkaLessonTest.run(all);
                },
                task -> new Thread(task).start());
    }

    void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(1)).pollInSameThread().until(() -> {
            if (run.isDone()) {
                throw new AssertionError("The job has ended: " + run.join().err());
            }
            return condition.call();
        });
    }

    /** Takes a savepoint, which commits nothing, and lets the job run on. Flink refuses it until all subtasks run. */
    Path savepoint(Path folder) {
        return Path.of(URI.create(await().ignoreExceptions()
                .until(
                        () -> job.join()
                                .triggerSavepoint(folder.toUri().toString(), SavepointFormatType.CANONICAL)
                                .join(),
                        Objects::nonNull)));
    }

    Path stopWithSavepoint(Path folder) {
        String saved = job.join()
                .stopWithSavepoint(false, folder.toUri().toString(), SavepointFormatType.CANONICAL)
                .join();
        run.join();
        return Path.of(URI.create(saved));
    }

    @Override
    public void close() {
        if (!run.isDone()) {
            job.join().cancel();
        }
        run.join();
    }
}
