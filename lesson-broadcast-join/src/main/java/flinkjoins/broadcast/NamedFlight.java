package flinkjoins.broadcast;

import flinkjoins.common.model.Flight;
import org.jspecify.annotations.Nullable;

/** A flight with the table's entry for its airline, or with null if the table had none. */
public record NamedFlight(Flight flight, @Nullable AirlineChange airline) {

    /** Every join makes its results here, so this is the one place to fill a field that you add. */
    public static NamedFlight of(Flight flight, @Nullable AirlineChange airline) {
        return new NamedFlight(flight, airline);
    }
}
