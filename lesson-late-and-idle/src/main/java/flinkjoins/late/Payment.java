package flinkjoins.late;

import java.time.Instant;

/** A guest's payment of the deposit: when it was made, and when it reaches the job. */
public record Payment(String guest, Instant time, Instant arrives) implements Timed {}
