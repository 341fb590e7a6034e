package flinkjoins.union;

import flinkjoins.common.model.Person;
import java.util.ArrayList;
import java.util.List;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /** Takes one id's tagged rows in one window, in the order of their arrival, and pairs them off in order of time. */
    public static List<Person> pairOff(Iterable<Person> rows) {
        // Your turn: this pairs nothing.
        List<Person> results = new ArrayList<>();
        rows.forEach(results::add);
        return results;
    }

    private Exercise() {}
}
