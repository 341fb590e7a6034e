package flinkjoins.broadcast;

import java.time.Instant;

/** One change to the table of airlines. A field that its kind does not need is empty. */
public record AirlineChange(Kind kind, String carrier, String name, Instant time) {
    public enum Kind {
        /** Adds an airline, or replaces the one with this code. */
        PUT,
        /** Removes the airline with this code. */
        REMOVE,
        /** Says that the whole table has been sent. */
        LOADED
    }
}
