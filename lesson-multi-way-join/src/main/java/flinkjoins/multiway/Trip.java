package flinkjoins.multiway;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A row of each of the three streams. A cancelled flight has no departure. */
public record Trip(
        Flight flight,
        @Nullable Departure departure,
        @Nullable Weather weather) {

    /** Every join makes its results here, so this is the one place to fill a field that you add. */
    public static Trip of(Flight flight, @Nullable Departure departure, @Nullable Weather weather) {
        return new Trip(flight, departure, weather);
    }

    /** How many minutes after its scheduled time the flight left; null if it never did. */
    public @Nullable Long delay() {
        return departure == null
                ? null
                : Duration.between(flight.scheduled(), departure.departed()).toMinutes();
    }
}
