package flinkjoins.common.model;

import java.time.Instant;

/** A person's age. 0 is a real age. */
public record Age(long id, int years, Instant time) {}
