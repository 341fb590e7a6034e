package flinkjoins.multiway;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import org.jspecify.annotations.Nullable;

/** A flight with its departure, or with null if it was cancelled. */
public record Outcome(Flight flight, @Nullable Departure departure) {

    /** Every join makes its results here, so this is the one place to fill a field that you add. */
    public static Outcome of(Flight flight, @Nullable Departure departure) {
        return new Outcome(flight, departure);
    }
}
