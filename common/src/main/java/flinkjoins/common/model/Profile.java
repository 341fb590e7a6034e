package flinkjoins.common.model;

import java.time.Instant;

/** A member of staff, as the personnel office knows them. */
public record Profile(String id, String name, String gender, String job, Instant time) {}
