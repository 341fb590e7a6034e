package flinkjoins.late;

import java.time.Instant;

/** What bookings and payments have in common, so that one watermark strategy can serve both. */
public interface Timed {
    String guest();

    /** When it happened. */
    Instant time();

    /** When it reaches the job. */
    Instant arrives();
}
