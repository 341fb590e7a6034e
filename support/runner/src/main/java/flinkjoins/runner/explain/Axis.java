package flinkjoins.runner.explain;

import flinkjoins.runner.rule.JoinRule;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives times their places in a picture: to scale where there is room, with a crowd spread out and a long pause cut short. */
final class Axis {
    private static final int USUAL_LENGTH = 360;
    private static final int LONGEST_PAUSE = 70;
    private static final int LEAST_STEP = 5;

    /** The first and last pixel that the rows of one time take up. */
    record Place(int start, int end) {}

    /** Finds room for what is drawn at a time, no earlier than a given pixel. */
    interface Fitter {
        Place fit(long time, int least);
    }

    private final NavigableMap<Long, Place> places = new TreeMap<>();
    int end;

    /** Leaves out the times that stand for "always" and "never". */
    Axis(Stream<Long> wanted, int start, Fitter fitter) {
        NavigableSet<Long> times = wanted.filter(Axis::isFinite).collect(Collectors.toCollection(TreeSet::new));
        int at = start - LEAST_STEP;
        for (long time : times) {
            double pause = places.isEmpty() ? 0 : (double) (time - places.lastKey());
            double scale = USUAL_LENGTH / Math.max(1.0, (double) (times.last() - times.first()));
            Place place = fitter.fit(time, at + (int) Math.clamp(pause * scale, LEAST_STEP, LONGEST_PAUSE));
            places.put(time, place);
            at = place.end;
        }
        end = at + Svg.LINE;
    }

    private static boolean isFinite(long time) {
        return -JoinRule.FOR_EVER / 4 < time && time < JoinRule.FOR_EVER / 4;
    }

    /** The place of a time that was given, or else of the next one. */
    Place of(long time) {
        Map.Entry<Long, Place> next = places.ceilingEntry(time);
        return next == null ? new Place(end, end) : next.getValue();
    }

    int at(long time) {
        return of(time).start;
    }
}
