package flinkjoins.common.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A flight in the schedule.
 *
 * @param carrier the airline's code
 * @param tailnum the aircraft's registration; null if none was recorded, as for many cancelled flights
 * @param scheduled when it should leave
 */
public record Flight(
        long id, String carrier, int number, @Nullable String tailnum, String origin, String dest, Instant scheduled) {}
