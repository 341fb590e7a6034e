package flinkjoins.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class CommonPoolTest {
    private static final int OTHER_JOBS = 3;

    /** Each job that is starting holds one thread of the pool, and on two cores the pool has only one by itself. */
    @Test
    void aJobStartsWhileOthersHoldThreadsOfTheCommonPool() {
        String alone = TestLesson.run("--parallelism 1", 0).out();
        Semaphore end = new Semaphore(0);
        for (int job = 0; job < OTHER_JOBS; job++) {
            ForkJoinPool.commonPool().execute(end::acquireUninterruptibly);
        }
        try {
            assertThat(TestLesson.run("--parallelism 1", 0).out()).isNotEmpty().isEqualTo(alone);
        } finally {
            end.release(OTHER_JOBS);
        }
    }
}
