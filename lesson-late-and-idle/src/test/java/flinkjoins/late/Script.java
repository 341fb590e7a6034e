package flinkjoins.late;

import static java.util.Objects.requireNonNull;

import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Repository;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows as the tests know them, with what the reference join makes of them. It shares no code with the lesson. */
record Script(List<Row> bookings, List<Row> payments, ZoneOffset zone) {
    static final long START = Instant.parse("2024-03-05T09:00:00Z").toEpochMilli();

    record Row(String guest, long time, long arrival) {

        /** Reads "GUEST TIME [ARRIVAL]", in seconds after the start. */
        static Row of(String text) {
            String[] words = text.split(" ", -1);
            return new Row(words[0], millis(words[1]), millis(words[words.length - 1]));
        }

        private static long millis(String seconds) {
            return START + Math.round(1_000 * Double.parseDouble(seconds));
        }
    }

    static Script of(String bookings, String payments) {
        return new Script(rows(bookings), rows(payments), ZoneOffset.UTC);
    }

    private static List<Row> rows(String text) {
        return Stream.of(text.split(", ")).map(Row::of).toList();
    }

    static Script recorded(String name) {
        return new Script(read(name + "-bookings"), read(name + "-payments"), ZoneOffset.UTC);
    }

    private static List<Row> read(String name) {
        return Repository.read(
                        Repository.ROOT.resolve("lesson-late-and-idle/src/main/resources/scripts/" + name + ".csv"))
                .lines()
                .skip(1)
                .map(line -> line.replaceAll(",$", "").split(",", -1))
                .map(cells -> new Row(cells[0], parse(cells[1]), parse(cells[cells.length - 1])))
                .toList();
    }

    private static long parse(String time) {
        return OffsetDateTime.parse(time.replace(' ', 'T') + (time.contains("+") ? "" : "Z"))
                .toInstant()
                .toEpochMilli();
    }

    Script printedIn(ZoneOffset other) {
        return new Script(bookings, payments, other);
    }

    Script without(String rows) {
        List<Row> gone = rows(rows);
        return keep(row -> gone.stream().noneMatch(other -> other.guest.equals(row.guest) && other.time == row.time));
    }

    Script keep(Predicate<Row> kept) {
        return new Script(
                bookings.stream().filter(kept).toList(),
                payments.stream().filter(kept).toList(),
                zone);
    }

    /** The options that read these rows. */
    String inputs() {
        return Inputs.of(csv(bookings), csv(payments));
    }

    private static String csv(List<Row> rows) {
        return rows.stream()
                .map(row -> row.guest + "," + row.time + "," + row.arrival + "\n")
                .collect(Collectors.joining("", "guest,time,arrives\n", ""));
    }

    /** The pairs of the ten-second windows that have ended this many seconds after the start. */
    List<String> windowsUntil(long seconds) {
        return keep(row -> row.time < START + 1_000 * seconds).windows(10_000, Row::time);
    }

    List<String> windows(long size, ToLongFunction<Row> stamp) {
        return lines(reference(stamp).windows(size, size));
    }

    List<String> within(long limit, ToLongFunction<Row> stamp) {
        return lines(reference(stamp).interval(0, limit));
    }

    private Reference<Row, Row> reference(ToLongFunction<Row> stamp) {
        return new Reference<>(stamped(bookings, stamp), stamped(payments, stamp), false, false);
    }

    private static List<Stamped<Row>> stamped(List<Row> rows, ToLongFunction<Row> stamp) {
        return rows.stream()
                .map(row -> new Stamped<>(row.guest, stamp.applyAsLong(row), row))
                .toList();
    }

    private List<String> lines(List<Pair<Row, Row>> pairs) {
        return pairs.stream().map(pair -> line(pair.left(), pair.right())).toList();
    }

    String line(@Nullable Row booking, @Nullable Row payment) {
        return String.format(
                Locale.ROOT,
                "{\"guest\":\"%s\",\"booked\":%s,\"paid\":%s%s}",
                requireNonNull(booking != null ? booking : payment).guest,
                time(booking),
                time(payment),
                booking == null || payment == null ? ",\"late\":true" : "");
    }

    private String time(@Nullable Row row) {
        return row == null
                ? "null"
                : String.format(
                                Locale.ROOT,
                                "\"%tFT%<tT.%<tL\"",
                                Instant.ofEpochMilli(row.time).atZone(zone))
                        .replaceAll("\\.?0{0,3}\"$", "\"");
    }
}
