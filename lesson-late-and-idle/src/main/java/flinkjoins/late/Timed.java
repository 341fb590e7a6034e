package flinkjoins.late;

import java.time.Instant;

/** What bookings and payments have in common, so that one watermark strategy can serve both. */
public interface Timed {
    String guest();

    /** The row's event time: when the booking or payment was made. */
    Instant time();

    /** When the row reaches the job. */
    Instant arrives();
}
