package flinkjoins.common.model;

import java.time.Instant;

/** A person's name. */
public record Name(long id, String name, Instant time) {}
