package flinkjoins.kafka.run;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.flink.core.execution.JobClient;

/** A job in this JVM. Closing it cancels it, so that it aborts its open transactions. */
public final class RunningJob implements AutoCloseable {
    /** A test that runs the lesson in a thread of its own is handed the job here, to take savepoints and to cancel it. */
    public static final ThreadLocal<Consumer<JobClient>> ON_START = ThreadLocal.withInitial(() -> job -> {});

    private static final int SECONDS_TO_CANCEL = 20;

    private final JobClient job;
    private final CompletableFuture<?> end;

    RunningJob(JobClient job) {
        this.job = job;
        this.end = job.getJobExecutionResult();
        ON_START.get().accept(job);
    }

    boolean hasEnded() {
        return end.isDone();
    }

    /** Throws what the job failed with, if it does. */
    void await() throws ExecutionException, InterruptedException {
        end.get();
    }

    @Override
    public void close() {
        if (!end.isDone()) {
            job.cancel()
                    .thenCompose(cancelling -> end)
                    .orTimeout(SECONDS_TO_CANCEL, TimeUnit.SECONDS)
                    .handle((result, cancelled) -> result)
                    .join();
        }
    }
}
