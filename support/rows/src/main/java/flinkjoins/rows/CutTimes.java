package flinkjoins.rows;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * Refuses two files whose join would change when their times are cut to the millisecond. That takes two rows of one key
 * that the cut makes equal. Files that have no finer digits cost nothing; others are read again, at 8 bytes a row.
 */
public final class CutTimes {
    /** An entry of the index is a hash of key and millisecond, and then the nanoseconds that were cut. */
    private static final long NANOS = (1 << 20) - 1;

    /** A file that {@link RowFile#forEach} has read, and the key of its rows. */
    public record Keyed<T>(RowFile<T> file, Function<T, ?> key) {}

    /**
     * A distance from one row's time to another's, on the two sides of which the join decides differently.
     *
     * @param goesWithLess whether exactly that distance is treated as the lesser ones are, or else as the greater ones
     */
    public record Edge(long millis, boolean goesWithLess) {}

    private record Row(Object key, long millis, int nanos, long line) {
        long slot(long later) {
            long hash = millis + later;
            for (char c : key.toString().toCharArray()) {
                hash = (hash ^ (hash >>> 29)) * 0x9E3779B97F4A7C15L + c;
            }
            return (hash * 0x9E3779B97F4A7C15L) & ~NANOS;
        }
    }

    private CutTimes() {}

    /** For a join that compares the distance from a row of {@code from} to a row of {@code to} with some edges. */
    public static void checkEdges(Keyed<?> from, Keyed<?> to, List<Edge> edges) {
        if (from.file().firstCut == 0 && to.file().firstCut == 0) {
            return;
        }
        long[] index = index(to);
        forEach(from, row -> {
            for (Edge edge : edges) {
                long slot = row.slot(edge.millis());
                int least = edge.goesWithLess() ? row.nanos() + 1 : 0;
                long most = edge.goesWithLess() ? NANOS : row.nanos() - 1;
                int at = nextAtLeast(index, slot + least);
                if (at < index.length && (index[at] & ~NANOS) == slot && (index[at] & NANOS) <= most) {
                    refuse(from, row, to, edge.millis(), other -> other.nanos() >= least && other.nanos() <= most);
                }
            }
        });
    }

    /** For a join in which the order of the lines decides between equal times. */
    public static void checkOrder(Keyed<?> rows) {
        if (rows.file().firstCut == 0) {
            return;
        }
        long[] index = index(rows);
        int[] newest = new int[index.length];
        forEach(rows, row -> {
            int at = nextAtLeast(index, row.slot(0));
            if (row.nanos() < newest[at]) {
                refuse(rows, row, rows, 0, other -> other.line() < row.line() && other.nanos() > row.nanos());
            }
            newest[at] = Math.max(newest[at], row.nanos());
        });
    }

    /** For a join that any cut may change. */
    public static void checkNone(Keyed<?> rows) {
        if (rows.file().firstCut > 0) {
            throw refusal("could change which rows are joined").at(rows.file().place(rows.file().firstCut));
        }
    }

    /** Finds the row that the index has pointed to. There is none if two hashes were equal by chance. */
    private static void refuse(Keyed<?> from, Row row, Keyed<?> to, long later, Predicate<Row> changes) {
        forEach(to, other -> {
            if (other.millis() == row.millis() + later && other.key().equals(row.key()) && changes.test(other)) {
                throw refusal("would change how this row compares with "
                                + to.file().place(other.line()))
                        .at(from.file().place(row.line()));
            }
        });
    }

    static BadInputException refusal(String harm) {
        return new BadInputException("Flink counts time in milliseconds, and cutting the finer digits " + harm
                + "; add --cut-to-millis to accept that");
    }

    @SuppressWarnings("JavaInstantGetSecondsGetNano") // The seconds are not wanted.
    static int cutNanos(Instant time) {
        return time.getNano() % 1_000_000;
    }

    private static long[] index(Keyed<?> rows) {
        LongStream.Builder entries = LongStream.builder();
        forEach(rows, row -> entries.add(row.slot(0) + row.nanos()));
        return entries.build().sorted().toArray();
    }

    private static int nextAtLeast(long[] sorted, long value) {
        int at = Arrays.binarySearch(sorted, value);
        return at < 0 ? -at - 1 : at;
    }

    private static <T> void forEach(Keyed<T> rows, Consumer<Row> action) {
        try (RowReader<T> reader = rows.file().open(reportedBefore -> {})) {
            for (T row = reader.next(); row != null; row = reader.next()) {
                Instant time = reader.exactTime;
                action.accept(new Row(rows.key().apply(row), time.toEpochMilli(), cutNanos(time), reader.line()));
            }
        }
    }
}
