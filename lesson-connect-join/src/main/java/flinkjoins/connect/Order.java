package flinkjoins.connect;

import java.time.Instant;

/** An order in a web shop. */
public record Order(String id, Instant time) {}
