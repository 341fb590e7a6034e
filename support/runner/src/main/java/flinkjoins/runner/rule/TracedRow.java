package flinkjoins.runner.rule;

import java.io.Serializable;

/**
 * A row as an explanation knows it.
 *
 * @param input the position of its input: 0 for the left one, 1 for the right
 * @param time the timestamp that Flink knows it by
 */
public record TracedRow(int input, String key, long time, String label) implements Serializable {
    public boolean isLeft() {
        return input == 0;
    }

    /** The key for a row that has none, and so matches nothing. No key that is read starts with a space. */
    public static String emptyKey(String unique) {
        return " " + unique;
    }

    public static boolean isEmptyKey(String key) {
        return key.startsWith(" ");
    }
}
