package flinkjoins.late;

import java.time.Instant;

/** A guest's booking of a table: when it was made, and when it reaches the job. */
public record Booking(String guest, Instant time, Instant arrives) implements Timed {}
