package flinkjoins.common.run;

import flinkjoins.common.data.RowKind;

/** The wording of the line that a run ends with. */
public final class Summary {

    private Summary() {}

    /** Its first half, which is left out where the rows are not counted. */
    public static String read(String leftRows, String rightRows) {
        return "read " + leftRows + " and " + rightRows + ": ";
    }

    public static String rows(long count, RowKind<?> kind) {
        return count(count, kind.noun(), kind.plural());
    }

    public static String outcome(long results, long late, long bad) {
        return count(results, "result", "results") + ", " + late + " late, " + bad + " bad";
    }

    private static String count(long count, String one, String several) {
        return count + " " + (count == 1 ? one : several);
    }
}
