package flinkjoins.common.model;

import java.time.Instant;

/** A row of either stream. Lessons join on a row's own fields; these methods are for running and explaining a join. */
public interface Event {

    /** When it happened: the row's event time. */
    Instant time();

    /** The field that it is joined on, as text. */
    String key();

    /** A few words that tell it from other rows with the same key and time. */
    String label();

    /** When it reaches the job. Two files are read in this order. */
    default Instant arrival() {
        return time();
    }
}
