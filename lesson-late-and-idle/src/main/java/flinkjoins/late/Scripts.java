package flinkjoins.late;

import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.rows.Records;
import flinkjoins.runner.input.Generator;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.output.ResultFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/** How this lesson's rows are read and made up, and how its results are printed. */
final class Scripts {
    private static final List<String> GUESTS = List.of("ann", "bob", "cy", "dee", "eve");

    static final ResultFormat<Object> AS_JSON = ResultFormat.of(Outcome.class, Scripts::line);

    private Scripts() {}

    /** In the script "ended", the bookings are a file that ends. All other inputs stay open. */
    static LessonInput<Booking> bookings(String script) {
        LessonInput<Booking> bookings = input(script, "booking", Booking.class, 0, 9999);
        return script.equals("ended") ? bookings.bounded() : bookings;
    }

    static LessonInput<Payment> payments(String script) {
        return input(script, "payment", Payment.class, 700, 9998);
    }

    private static <T extends Timed> LessonInput<T> input(
            String script, String noun, Class<T> type, long offsetMillis, int port) {
        Columns<T> columns =
                Columns.of(type, "guest,time").reading("guest", Cells::key).reading("arrives", Scripts::arrival);
        return LessonInput.of(noun, noun + "s", TypeInformation.of(type), columns)
                .key(each -> each.guest())
                .time(each -> each.time())
                .arrival(each -> each.arrives())
                .label(each -> each.guest() + "'s " + noun)
                .recorded("scripts/" + script + "-" + noun + "s.csv")
                .generated(Generator.every(
                        2_000,
                        offsetMillis,
                        (random, time) -> Records.of(
                                type, Map.of("guest", Generator.pick(random, GUESTS), "time", time, "arrives", time))))
                .live("socket://127.0.0.1:" + port, Duration.ZERO);
    }

    private static Instant arrival(Cells row, String column) {
        return row.has(column) ? row.time(column) : row.arrivalOr(row.time("time"));
    }

    private static String line(Outcome outcome, ZoneId zone) {
        JsonLine line = new JsonLine()
                .with("guest", outcome.guest())
                .with("booked", time(outcome.booking(), zone))
                .with("paid", time(outcome.payment(), zone));
        if (outcome.booking() == null || outcome.payment() == null) {
            line.with("late", true);
        } else if (outcome.held() > 0) {
            line.with("held", outcome.held());
        }
        // Any field that you add to one of the three records.
        return line.withFieldsOf(outcome.booking(), "guest", "time", "arrives")
                .withFieldsOf(outcome.payment(), "guest", "time", "arrives")
                .withFieldsOf(outcome, "booking", "payment", "held")
                .end();
    }

    private static @Nullable String time(@Nullable Timed row, ZoneId zone) {
        return row == null
                ? null
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(row.time().atZone(zone));
    }
}
