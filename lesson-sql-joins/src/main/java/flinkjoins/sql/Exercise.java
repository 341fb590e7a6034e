package flinkjoins.sql;

import flinkjoins.sql.run.Query;

/** The exercise at the end of this lesson's README. Write your answer in {@code src/main/resources/sql/exercise.sql}. */
public final class Exercise {

    /** Finds each order of 100 or more that had no rate into US dollars at its time, or up to a second before. */
    public static Query largeOrdersWithoutARate() {
        return Query.named("exercise");
    }

    private Exercise() {}
}
