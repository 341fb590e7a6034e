package flinkjoins.multiway;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import org.jspecify.annotations.Nullable;

/** A flight with its departure, or with null if it was cancelled. */
public record Outcome(Flight flight, @Nullable Departure departure) {}
