package flinkjoins.runner.source;

import flinkjoins.runner.rule.TracedRow;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** What a running job tells the program that started it. Reports travel as a Flink stream, so this works on a cluster too. */
public sealed interface Report extends Serializable {

    /** A line for standard error. */
    record Message(String text) implements Report {}

    /** The rows read so far from each input, and the typed lines that were not rows. */
    record Counts(List<Long> rows, long bad) implements Report {}

    /** A row that is late or is being explained, with its own input's watermark before it. */
    record Arrived(TracedRow row, boolean late, long watermark) implements Report {}

    /** An input's watermark. It is {@code quiet} if no row that is being explained has moved it. */
    record Watermarked(int input, long watermark, boolean idle, boolean quiet) implements Report {}

    /**
     * One result.
     *
     * @param rows the input rows that it holds; null unless it is being explained
     * @param numbers its part of a {@link Paired}; null if it has none
     */
    @SuppressWarnings("ArrayRecordComponent") // Reports are never compared, and Flink 1.20 would give a list to Kryo.
    record Result(String line, long time, TracedRow @Nullable [] rows, int @Nullable [] numbers) implements Report {
        public List<TracedRow> tracedRows() {
            return rows == null ? List.of() : List.of(rows);
        }

        public boolean isPair() {
            return rows != null && rows.length > 1;
        }
    }

    /**
     * Which rows are in some results: for each result, its left and its right row's numbers, or -1 for an absent row. A pair
     * whose keys differ is {@link #STRANGE} twice.
     */
    @SuppressWarnings("ArrayRecordComponent") // Reports are never compared.
    record Paired(int[] numbers) implements Report {
        public static final int STRANGE = -2;
    }

    /** Lines for standard output, in UTF-8. */
    @SuppressWarnings("ArrayRecordComponent") // Reports are never compared, and text is slow to serialize.
    record Lines(byte[] text, int count) implements Report {}

    /** The join's own watermark: every result up to it has been reported. */
    record Settled(long watermark) implements Report {}

    default byte[] toBytes() {
        try {
            return InstantiationUtil.serializeObject(this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Report of(byte[] bytes) throws IOException, ClassNotFoundException {
        return InstantiationUtil.deserializeObject(bytes, Report.class.getClassLoader());
    }
}
