package flinkjoins.runner.launch;

import java.util.List;

/** The wording of the line that a run ends with. */
public final class Summary {

    private Summary() {}

    /** The "read 4 orders and 40 rates: " part. */
    public static String read(List<String> rowsOfEachInput) {
        return "read " + String.join(", ", rowsOfEachInput).replaceFirst("(.*), ", "$1 and ") + ": ";
    }

    /** The "4 results, 0 late, 0 bad" part. */
    public static String outcome(long results, long late, long bad) {
        return count(results, "result", "results") + ", " + late + " late, " + bad + " bad";
    }

    public static String count(long count, String one, String several) {
        return count + " " + (count == 1 ? one : several);
    }
}
