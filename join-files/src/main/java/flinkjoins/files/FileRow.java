package flinkjoins.files;

/**
 * A row of either file.
 *
 * @param key its key's parts, as a line of CSV; if a part is empty, a key that no other row has
 * @param deleted whether it ends its key's version
 * @param cells all its cells as they will be printed, in UTF-8, so that Flink moves them as one value
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
public record FileRow(String key, long time, long line, boolean deleted, byte[] cells) {

    /** What tells a row from the others of its file in the counts. */
    static int number(long line) {
        return (int) line & Integer.MAX_VALUE;
    }
}
