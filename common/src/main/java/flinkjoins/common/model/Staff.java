package flinkjoins.common.model;

import java.time.Instant;

/** A member of staff, as the front desk knows them. */
public record Staff(String id, String name, Instant time) {}
