package flinkjoins.kafka.connect;

import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what holds a topic's watermark. Each obstacle is logged once, however long it lasts. */
final class WaitLog {
    private static final Logger LOG = LoggerFactory.getLogger(WaitLog.class);
    private static final String NO_ANSWER = "an answer";

    private final Duration patience;
    private String obstacle = "";
    private Instant sayAt = Instant.MAX;

    WaitLog(Duration patience) {
        this.patience = patience;
    }

    /** Logs the obstacle once it has lasted for longer than the patience. An empty text means that there is none. */
    void waitsFor(String what) {
        if (!what.equals(obstacle)) {
            obstacle = what;
            sayAt = Instant.now().plus(patience);
        } else if (!what.isEmpty() && sayAt.isBefore(Instant.now())) {
            LOG.warn("The job waits for {}", what);
            sayAt = Instant.MAX;
        }
    }

    /** Logs at once that a question about the topic has failed. */
    void gotNoAnswer(String topic, Exception failure) {
        if (!obstacle.equals(NO_ANSWER)) {
            obstacle = NO_ANSWER;
            LOG.warn("The job waits for an answer about topic {}: {}", topic, failure.toString());
        }
    }
}
