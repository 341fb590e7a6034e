package flinkjoins.broadcast;

import flinkjoins.common.model.Flight;
import org.jspecify.annotations.Nullable;

/** A flight with the table's entry for its airline, or with null if the table had none. */
public record NamedFlight(Flight flight, @Nullable AirlineChange airline) {}
