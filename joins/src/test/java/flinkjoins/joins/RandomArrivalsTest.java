package flinkjoins.joins;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks what comes out, with which time, and at which step. */
class RandomArrivalsTest {

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 100));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void intervalJoinAgreesWithTheReference(int seed) throws Exception {
        Scenario scenario = new Scenario(seed);
        Random random = scenario.random;
        int scale = random.nextBoolean() ? 5 : 200;
        long lower = random.nextInt(2 * scale) - scale;
        long upper = lower + random.nextInt(scale);
        long first = lower + random.nextInt(2);
        long last = upper - random.nextInt(2);
        boolean keepLeft = random.nextBoolean();
        boolean keepRight = random.nextBoolean();

        long stateLeft = scenario.play((left, right) -> {
            var join = IntervalJoin.of(left, right).between(ofMillis(lower), ofMillis(upper));
            join = first > lower ? join.lowerBoundExclusive() : join;
            join = last < upper ? join.upperBoundExclusive() : join;
            join = keepLeft ? join.leftOuter() : join;
            join = keepRight ? join.rightOuter() : join;
            return join.sideOutputLeftLateData(Rig.LATE_LEFT)
                    .sideOutputRightLateData(Rig.LATE_RIGHT)
                    .cacheSize(scenario.cacheSize)
                    .apply(Event::pair);
        });

        for (Pair<Event, Event> pair : scenario.reference(keepLeft, keepRight).interval(first, last)) {
            Event l = pair.left();
            Event r = pair.right();
            if (l != null && r != null) {
                int step = Math.max(scenario.arrivalOf(l), scenario.arrivalOf(r));
                scenario.expect(step, pair, Math.max(l.time(), r.time()));
            } else {
                Event alone = l != null ? l : r;
                long lastChance = l != null ? l.time() + last : r.time() - first;
                scenario.expect(scenario.stepThatPasses(lastChance, alone), pair, Math.max(alone.time(), lastChance));
            }
        }
        scenario.assertNothingElseCameOut();
        assertThat(stateLeft).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void asOfJoinAgreesWithTheReference(int seed) throws Exception {
        Scenario scenario = new Scenario(seed);
        long maxAge = List.of(0L, 2L, 40L, Long.MAX_VALUE).get(scenario.random.nextInt(4));
        boolean keepLeft = scenario.random.nextBoolean();

        long stateLeft = scenario.play((left, right) -> {
            var join = AsOfJoin.of(left, right);
            join = maxAge < Long.MAX_VALUE ? join.maxAge(ofMillis(maxAge)) : join;
            join = keepLeft ? join.leftOuter() : join;
            return join.sideOutputLeftLateData(Rig.LATE_LEFT)
                    .sideOutputRightLateData(Rig.LATE_RIGHT)
                    .cacheSize(scenario.cacheSize)
                    .apply(Event::pair);
        });

        for (Pair<Event, Event> pair : scenario.reference(keepLeft, false).asOf(maxAge)) {
            long time = pair.left().time();
            scenario.expect(scenario.stepThatPasses(time, pair.left()), pair, time);
        }
        scenario.assertNothingElseCameOut();
        // Without a maximum age, each key keeps one version.
        long keysWithVersions = scenario.reference(false, false).right().stream()
                .map(Stamped::key)
                .distinct()
                .count();
        assertThat(stateLeft).isEqualTo(maxAge == Long.MAX_VALUE ? keysWithVersions : 0);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void innerJoinGivesThePairsTimesAndLateRowsOfTheBuiltInOne(int seed) throws Exception {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        var lower = ofMillis(random.nextInt(60) - 40);
        var upper = lower.plusMillis(random.nextInt(40));
        boolean exclusive = random.nextBoolean();
        Rig.Join ours = (left, right) -> {
            var join = IntervalJoin.of(left, right).between(lower, upper);
            return (exclusive ? join.lowerBoundExclusive().upperBoundExclusive() : join)
                    .sideOutputLeftLateData(Rig.LATE_LEFT)
                    .sideOutputRightLateData(Rig.LATE_RIGHT)
                    .apply(Event::pair);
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
            out.collect(Event.pair(left, right));
        }
    }
}
