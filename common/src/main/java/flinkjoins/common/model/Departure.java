package flinkjoins.common.model;

import java.time.Instant;

/**
 * A report that a flight has left. A cancelled flight has none.
 *
 * @param id the flight's id
 * @param reported when the report reached us
 */
public record Departure(long id, String origin, Instant departed, Instant reported) {}
