package flinkjoins.multiway;

import flinkjoins.joins.JoinSpec;
import flinkjoins.rows.Durations;
import flinkjoins.runner.rule.AsOfRule;
import flinkjoins.runner.rule.BuiltJoin;
import flinkjoins.runner.rule.JoinRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** Has {@code --explain} and {@code --timeline} show which weather each flight got. It is no part of the job. */
final class TripRule extends JoinRule {
    private static final long serialVersionUID = 1L;

    /** How long a flight waits for its departure. */
    private final long wait;

    /** Null unless the job is a chain like the lesson's, since only then is it known which rows it holds. */
    private final @Nullable AsOfRule weather;

    private TripRule(long wait, @Nullable AsOfRule weather) {
        super(
                "flights, with their departures and the weather",
                "",
                weather == null
                        ? ""
                        : "The joins hold a flight and its departure until their trip comes out, for up to "
                                + Durations.format(wait) + ", and a weather report while a flight may need it."
                                + " Without --trips, all of that time is shown.");
        this.wait = wait;
        this.weather = weather;
    }

    /** Takes the bounds from the joins that were built, so that a replay follows an edit to them. */
    static TripRule behind(DataStream<?> results) {
        List<JoinSpec> joins = BuiltJoin.libraryJoinsBehind(results);
        if (joins.size() == 2
                && joins.get(0) instanceof JoinSpec.AsOf asOf
                && joins.get(1) instanceof JoinSpec.Match match) {
            // The exercise has the departures on the left, which turns the bounds round.
            long wait = Math.max(match.upper().toMillis(), -match.lower().toMillis());
            return new TripRule(wait, new AsOfRule(asOf.direction(), asOf.strict(), asOf.maxAge(), asOf.hasDeletes()));
        }
        return new TripRule(JoinAllThree.LATEST, null);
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
                .mapToLong(row -> row.time() + (row.isLeft() && cancelled ? wait : 0))
                .reduce(timestamp, Math::max);
    }

    /** The second join's watermark stays behind the oldest flight that is still held. */
    @Override
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        if (weather == null) {
            return false;
        } else if (row.input() != 1) {
            return row.time() + wait > now.watermark() && !now.inResults().contains(row);
        }
        long watermark = now.arrived().stream()
                .filter(flight -> flight.isLeft() && holds(flight, times, now))
                .mapToLong(flight -> flight.time() - 1)
                .reduce(now.watermark(), Math::min);
        return weather.deadline(row, times) > watermark;
    }
}
