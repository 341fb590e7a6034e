package flinkjoins.multiway;

import flinkjoins.runner.rule.AsOfRule;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;
import java.time.Duration;
import java.util.List;

/** Has {@code --explain} and {@code --timeline} show which weather each flight got. It is no part of the job. */
final class TripRule extends JoinRule {
    private static final long serialVersionUID = 1L;
    private static final long LATEST_DEPARTURE = Duration.ofHours(15).toMillis();
    private static final AsOfRule WEATHER = new AsOfRule(Duration.ofHours(3));

    TripRule() {
        super(
                "flights, with their departures and the weather",
                "",
                "The joins hold a flight and its departure until their trip comes out, for up to 15 hours,"
                        + " and a weather report while a flight may need it. Without --trips, all 15 hours are shown.");
    }

    @Override
    public boolean seeksPartner(TracedRow row) {
        return row.isLeft();
    }

    @Override
    public Reason whyPassedOver(TracedRow row, TracedRow partner, KeyTimes times) {
        return new Reason("alone", "the job gave it neither a departure nor a weather report");
    }

    @Override
    public boolean waitsForWatermark(boolean pair) {
        return true;
    }

    /** A trip may have its flight's time, but has to wait for the departure, or until none can come. */
    @Override
    public long dueAt(long timestamp, List<TracedRow> rows) {
        boolean cancelled = rows.stream().noneMatch(row -> row.input() == 2);
        return rows.stream()
                .mapToLong(row -> row.time() + (row.isLeft() && cancelled ? LATEST_DEPARTURE : 0))
                .reduce(timestamp, Math::max);
    }

    /** The second join's watermark stays behind the oldest flight that is still held. */
    @Override
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        if (row.input() != 1) {
            return row.time() + LATEST_DEPARTURE > now.watermark()
                    && !now.inResults().contains(row);
        }
        long watermark = now.arrived().stream()
                .filter(flight -> flight.isLeft() && holds(flight, times, now))
                .mapToLong(flight -> flight.time() - 1)
                .reduce(now.watermark(), Math::min);
        return WEATHER.deadline(row, times) > watermark;
    }
}
