package flinkjoins.common.model;

import org.jspecify.annotations.Nullable;

/** An aircraft in the register, with the year in which it was built, if that is known. */
public record Plane(String tailnum, @Nullable Integer year, String manufacturer, String model, int seats) {}
