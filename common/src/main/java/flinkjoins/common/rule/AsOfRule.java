package flinkjoins.common.rule;

import flinkjoins.rows.Durations;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A left row takes the newest right row at or before its time, unless that is more than {@code maxAge} old. */
public record AsOfRule(@Nullable Duration maxAge) implements Rule {
    /** Longer than any two times that can be read are apart, and too short to overflow. */
    private static final long FOR_EVER = Long.MAX_VALUE / 4;

    @Override
    public Shape shape() {
        return Shape.VERSIONS;
    }

    @Override
    public String describe() {
        return "as-of join" + (maxAge == null ? "" : " with a maximum age of " + Durations.format(oldest()));
    }

    @Override
    public List<Span> reach(Mark row, KeyTimes times) {
        if (row.side() == Side.LEFT) {
            return List.of(new Span(row.time() - oldest(), row.time()));
        }
        Long next = times.nextRight(row.time());
        return List.of(new Span(row.time(), Math.min(row.time() + oldest(), next == null ? Long.MAX_VALUE : next - 1)));
    }

    @Override
    public String whyApart(Mark row, Mark nearest, KeyTimes times) {
        if (row.side() == Side.RIGHT) {
            boolean replaced = reach(row, times).get(0).contains(nearest.time());
            return replaced ? "a version with the same time arrived after it" : "no partner came while it was in force";
        }
        return Rule.distance(row, nearest)
                + (nearest.time() > row.time()
                        ? ", and not yet in force"
                        : ", and the maximum age is " + Durations.format(oldest()));
    }

    private long oldest() {
        return maxAge == null ? FOR_EVER : maxAge.toMillis();
    }
}
