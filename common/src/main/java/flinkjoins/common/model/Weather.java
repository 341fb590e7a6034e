package flinkjoins.common.model;

import java.time.Instant;

/** An airport's hourly weather report, with the visibility in miles. */
public record Weather(String origin, double visibility, Instant time) {}
