package flinkjoins.joins;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks what comes out, with which time, and at which step. */
class RandomArrivalsTest {

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 25));
    }

    /** Random settings of an interval or match join. The first and last are the bounds made inclusive. */
    private record Limits(long lower, long upper, long first, long last, boolean picky, JoinType type) {
        static Limits of(Random random) {
            int scale = random.nextBoolean() ? 5 : 200;
            long first = random.nextInt(2 * scale) - scale;
            long last = first + random.nextInt(scale);
            JoinType type = JoinType.values()[random.nextInt(JoinType.values().length)];
            return new Limits(
                    first - random.nextInt(2), last + random.nextInt(2), first, last, random.nextBoolean(), type);
        }

        <J extends BoundedJoin<Integer, Event, Event, J>> J on(J join) {
            join = first > lower ? join.lowerBoundExclusive() : join;
            join = last < upper ? join.upperBoundExclusive() : join;
            return picky ? join.where(RandomArrivalsTest::fit) : join;
        }

        boolean fits(Event left, Event right) {
            return !picky || fit(left, right);
        }

        void expectAlone(Scenario scenario, Pair<Event, Event> pair, boolean waitsToBePassed) {
            Event alone = pair.left() != null ? pair.left() : pair.right();
            long lastChance = pair.left() != null ? alone.time() + last : alone.time() - first;
            long time = Math.max(alone.time(), lastChance);
            scenario.expect(type, scenario.stepThatPasses(waitsToBePassed ? time : lastChance, alone), pair, time);
        }
    }

    private static boolean fit(Event left, Event right) {
        return (left.name() + right.name()).hashCode() % 3 == 0;
    }

    private static boolean isDelete(Event version) {
        return version.name().hashCode() % 3 == 0;
    }

    private static long laterTime(Pair<Event, Event> pair) {
        return Math.max(pair.left().time(), pair.right().time());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void intervalJoinAgreesWithTheReference(int seed) throws Exception {
        Scenario scenario = new Scenario(seed);
        Limits limits = Limits.of(scenario.random);
        // Which partner a semi join finds first is not promised, so its results are given a time that is.
        scenario.keepLeftTime |= limits.type == JoinType.SEMI;

        long stateLeft = scenario.play((left, right) -> scenario.finish(
                limits.on(IntervalJoin.of(left, right).between(ofMillis(limits.lower), ofMillis(limits.upper))),
                limits.type));

        List<Pair<Event, Event>> results = new ArrayList<>(scenario.reference(true, true)
                .where((l, r) -> limits.first <= r.time() - l.time()
                        && r.time() - l.time() <= limits.last
                        && limits.fits(l.row(), r.row())));
        results.sort(Comparator.comparingInt(pair -> pair.right() == null ? 0 : scenario.arrivalOf(pair.right())));
        Set<Event> paired = new HashSet<>();
        for (Pair<Event, Event> pair : results) {
            if (pair.left() == null || pair.right() == null) {
                limits.expectAlone(scenario, pair, false);
            } else if (paired.add(pair.left()) || limits.type != JoinType.SEMI) {
                int step = Math.max(scenario.arrivalOf(pair.left()), scenario.arrivalOf(pair.right()));
                scenario.expect(limits.type, step, pair, laterTime(pair));
            }
        }
        scenario.assertNothingElseCameOut();
        assertThat(stateLeft).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void matchJoinAgreesWithTheReference(int seed) throws Exception {
        Scenario scenario = new Scenario(seed);
        Limits limits = Limits.of(scenario.random);

        long stateLeft = scenario.play((left, right) -> scenario.finish(
                limits.on(MatchJoin.of(left, right).between(ofMillis(limits.lower), ofMillis(limits.upper))),
                limits.type));

        for (Pair<Event, Event> pair : scenario.reference(true, true).match(limits.first, limits.last, limits::fits)) {
            if (pair.left() == null || pair.right() == null) {
                limits.expectAlone(scenario, pair, true);
            } else {
                scenario.expect(
                        limits.type, scenario.stepThatPasses(laterTime(pair), pair.left()), pair, laterTime(pair));
            }
        }
        scenario.assertNothingElseCameOut();
        assertThat(stateLeft).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void asOfJoinAgreesWithTheReference(int seed) throws Exception {
        Scenario scenario = new Scenario(seed);
        Random random = scenario.random;
        AsOfJoin.Direction direction = AsOfJoin.Direction.values()[random.nextInt(3)];
        long maxAge = List.of(0L, 2L, 40L, Long.MAX_VALUE).get(random.nextInt(4));
        boolean strict = maxAge > 0 && random.nextBoolean();
        boolean deletes = random.nextBoolean();
        JoinType type = List.of(JoinType.INNER, JoinType.LEFT, JoinType.SEMI, JoinType.ANTI)
                .get(random.nextInt(4));
        scenario.sendsLateRightRows = false;

        long stateLeft = scenario.play((left, right) -> {
            var join = AsOfJoin.of(left, right).direction(direction);
            join = maxAge < Long.MAX_VALUE ? join.maxAge(ofMillis(maxAge)) : join;
            join = strict ? join.strict() : join;
            return scenario.finish(deletes ? join.deletedWhen(RandomArrivalsTest::isDelete) : join, type);
        });

        Reference<Event, Event> reference = scenario.reference(true, false);
        Reference.Direction looking = Reference.Direction.valueOf(direction.name());
        var results = reference.asOf(looking, strict, maxAge, version -> deletes && isDelete(version));
        var met = reference.asOf(looking, strict, maxAge, version -> false);
        for (int i = 0; i < results.size(); i++) {
            long time =
                    certainAt(direction, maxAge, met.get(i).left(), met.get(i).right());
            scenario.expect(type, scenario.stepThatPasses(time, met.get(i).left()), results.get(i), time);
        }
        scenario.assertNothingElseCameOut();
        if (maxAge < Long.MAX_VALUE || direction == AsOfJoin.Direction.FORWARD) {
            assertThat(stateLeft).isZero();
        } else {
            // Each key keeps its last version. Only a nearest join needs a delete, and a strict one may need ties.
            Map<Object, Stamped<Event>> last = new HashMap<>();
            reference.right().forEach(r -> last.merge(r.key(), r, (a, b) -> b.time() >= a.time() ? b : a));
            boolean nearest = direction == AsOfJoin.Direction.NEAREST;
            last.values().removeIf(version -> deletes && !nearest && isDelete(version.row()));
            assertThat(scenario.rowsLeft).isEqualTo(last.size());
        }
    }

    /** The time from which no version that is still to come could be a better one. */
    private static long certainAt(AsOfJoin.Direction direction, long maxAge, Event left, Event met) {
        if (direction == AsOfJoin.Direction.BACKWARD) {
            return left.time();
        } else if (met == null) {
            return maxAge == Long.MAX_VALUE ? maxAge : left.time() + maxAge;
        }
        return met.time() >= left.time() ? met.time() : left.time() + (left.time() - met.time()) - 1;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void lateVersionServesEveryLeftRowThatHasNotComeOutYet(int seed) throws Exception {
        Scenario scenario = new Scenario(seed);
        long maxAge = List.of(2L, 40L, 1_000_000L).get(scenario.random.nextInt(3));

        long stateLeft = scenario.play(
                (left, right) -> scenario.finish(AsOfJoin.of(left, right).maxAge(ofMillis(maxAge)), JoinType.LEFT));

        for (Stamped<Event> left : scenario.reference(true, false).left()) {
            int step = scenario.stepThatPasses(left.time(), left.row());
            List<Stamped<Event>> known = scenario.allRight.stream()
                    .filter(version -> scenario.arrivalOf(version.row()) < step)
                    .toList();
            var result = new Reference<>(List.of(left), known, true, false).asOf(maxAge);
            scenario.expect(JoinType.LEFT, step, result.get(0), left.time());
        }
        scenario.assertNothingElseCameOut();
        assertThat(stateLeft).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void innerJoinGivesThePairsTimesAndLateRowsOfTheBuiltInOne(int seed) throws Exception {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        var lower = ofMillis(random.nextInt(60) - 40);
        var upper = lower.plusMillis(2 + random.nextInt(40));
        boolean exclusive = random.nextBoolean();
        Rig.Join ours = (left, right) -> {
            var join = IntervalJoin.of(left, right).between(lower, upper);
            return (exclusive ? join.lowerBoundExclusive().upperBoundExclusive() : join)
                    .sideOutputLeftLateData(Rig.LATE_LEFT)
                    .sideOutputRightLateData(Rig.LATE_RIGHT)
                    .process(new Pairing());
        };
        Rig.Join builtIn = (left, right) -> {
            var join = left.intervalJoin(right).between(lower, upper);
            return (exclusive ? join.lowerBoundExclusive().upperBoundExclusive() : join)
                    .sideOutputLeftLateData(Rig.LATE_LEFT)
                    .sideOutputRightLateData(Rig.LATE_RIGHT)
                    .process(new Pairing());
        };

        try (Rig a = new Rig(ours);
                Rig b = new Rig(builtIn)) {
            for (int now = 0; now < 300; now++) {
                // Rows have even times and watermarks odd ones: at the watermark, the built-in join loses pairs.
                Event row = new Event(random.nextInt(3), 2L * (now / 2 - random.nextInt(12)), "#" + now);
                int dice = random.nextInt(9);
                for (Rig rig : List.of(a, b)) {
                    switch (dice) {
                        case 0 -> rig.watermark((now - 16) | 1);
                        case 1, 2, 3, 4 -> rig.left(row);
                        default -> rig.right(row);
                    }
                }
                assertThat(a.take()).containsExactlyInAnyOrderElementsOf(b.take());
            }
        }
    }

    static final class Pairing extends ProcessJoinFunction<Event, Event, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Event left, Event right, Context context, Collector<String> out) {
            out.collect(Event.pair(left, right)
                    + List.of(context.getLeftTimestamp(), context.getRightTimestamp(), context.getTimestamp()));
        }
    }
}
