package flinkjoins.common.rule;

import flinkjoins.common.model.Event;
import flinkjoins.rows.BadInputException;
import java.io.Serializable;

/** A row as an explanation knows it. Rows with equal marks fare alike in a join, unless one of them is late. */
public record Mark(Side side, String key, long time, String label) implements Serializable {

    public static Mark of(Side side, Event row, long time) {
        return new Mark(side, row.key(), time, BadInputException.printable(row.label()));
    }
}
