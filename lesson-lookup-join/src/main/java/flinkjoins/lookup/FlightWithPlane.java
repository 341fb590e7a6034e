package flinkjoins.lookup;

import flinkjoins.common.model.Flight;
import org.jspecify.annotations.Nullable;

/** A flight with its aircraft, or with the reason why it has none. */
public record FlightWithPlane(Flight flight, @Nullable Plane plane, Lookup lookup) {

    /** How a lookup ended. */
    public enum Lookup {
        FOUND,
        NO_TAIL_NUMBER,
        /** The database has answered, and has no such row. */
        NOT_IN_TABLE,
        /** Nothing is known about the aircraft. Only the exercise gives this; the lesson's job fails instead. */
        NO_ANSWER
    }

    /** The result for a flight, given the table's row for it, or null if there is none. */
    public static FlightWithPlane of(Flight flight, @Nullable Plane plane) {
        if (plane != null) {
            return of(flight, plane, Lookup.FOUND);
        }
        return of(flight, null, flight.tailnum() == null ? Lookup.NO_TAIL_NUMBER : Lookup.NOT_IN_TABLE);
    }

    /** Every join makes its results here, so this is the one place to fill a field that you add. */
    public static FlightWithPlane of(Flight flight, @Nullable Plane plane, Lookup lookup) {
        return new FlightWithPlane(flight, plane, lookup);
    }
}
