package flinkjoins.lookup;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table {@code planes}.
 *
 * @param tailnum the aircraft's registration, and the table's primary key
 * @param updated when the row was last changed, if that is known
 */
public record Plane(
        String tailnum,
        @Nullable String model,
        @Nullable Integer seats,
        @Nullable Instant updated) implements Serializable {}
