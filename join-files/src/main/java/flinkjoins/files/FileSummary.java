package flinkjoins.files;

import static flinkjoins.runner.explain.ReasonCounts.about;
import static flinkjoins.runner.explain.ReasonCounts.count;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Durations;
import flinkjoins.runner.rule.TracedRow;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;

/** What one file is like, whatever the join: its keys, its times, and how far out of order it is. */
final class FileSummary {
    private static final long[] DELAYS = Stream.of("0 10ms 100ms 1s 10s 1m 15m 1h 3h 1d 7d 30d 365d".split(" "))
            .mapToLong(delay -> Durations.parse(delay).toMillis())
            .toArray();
    private static final int DELAYS_SHOWN = 5;

    private final KeyCounts keys = new KeyCounts();
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private final long[] late = new long[DELAYS.length];
    private long disorder;

    void add(FileRow row) {
        times.accept(row.time());
        long behind = times.getMax() - row.time();
        disorder = Math.max(disorder, behind);
        for (int i = 0; i < DELAYS.length && behind > DELAYS[i]; i++) {
            late[i]++;
        }
        if (!TracedRow.isEmptyKey(row.key())) {
            keys.add(row.key());
        }
    }

    long earliest() {
        return times.getCount() == 0 ? 0 : times.getMin();
    }

    long disorder() {
        return disorder;
    }

    List<String> describe(ZoneId zone) {
        if (times.getCount() == 0) {
            return List.of("no rows");
        }
        DateTimeFormatter format = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT)
                .withZone(zone);
        return List.of(
                count(times.getCount()) + (times.getCount() == 1 ? " row, " : " rows, ") + keys(),
                "from " + format.format(Instant.ofEpochMilli(times.getMin())).replace(".000", "") + " to "
                        + format.format(Instant.ofEpochMilli(times.getMax())).replace(".000", "") + ", "
                        + (zone.getId().equals("Z") ? "UTC" : zone),
                order());
    }

    private String keys() {
        String distinct = (keys.isExact() ? count(keys.distinct()) : about(keys.distinct()))
                + (keys.distinct() == 1 ? " key" : " keys");
        Map.Entry<String, Long> busiest = keys.busiest();
        double percent = 100.0 * (busiest.getValue() + keys.missed()) / times.getCount();
        if (keys.distinct() < 2) {
            return distinct;
        } else if (percent < 0.1) {
            return distinct + "; the busiest has under 0.1% of the rows";
        }
        return String.format(
                Locale.ROOT,
                "%s; the busiest, %s, has %s%.1f%% of the rows",
                distinct,
                BadInputException.shortened(busiest.getKey()),
                keys.isExact() ? "" : "about ",
                percent);
    }

    private String order() {
        if (disorder == 0) {
            return "in time order, so no watermark delay is needed";
        }
        List<String> delays = new ArrayList<>();
        for (int i = 0; i < DELAYS.length && late[i] > 0; i++) {
            if (i + 1 == DELAYS.length || late[i] > late[i + 1]) {
                delays.add(count(late[i]) + " at " + Durations.format(DELAYS[i]));
            }
        }
        delays.add("0 at " + Durations.format(disorder));
        return "out of order; late rows by watermark delay: "
                + String.join(", ", delays.subList(Math.max(0, delays.size() - DELAYS_SHOWN), delays.size()));
    }
}
