package flinkjoins.joins;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Stamped;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Seeded random rows, watermarks, checkpoints and rescalings, with a note of the step at which each thing happened. */
final class Scenario {
    final Random random;
    final String backend;
    /** Empty for the default, which on the heap has no limit. */
    final String cacheSize;

    boolean keepLeftTime;
    private final List<Stamped<Event>> left = new ArrayList<>();
    private final List<Stamped<Event>> right = new ArrayList<>();
    private final Map<Event, Integer> arrivals = new HashMap<>();
    private final List<Long> watermarkAfterStep = new ArrayList<>();
    private final List<String> expected = new ArrayList<>();
    private final List<String> actual = new ArrayList<>();
    private final Map<Object, Long> emittedWatermarks = new HashMap<>();
    /** The right rows that were late, with those that were not, in order of arrival. */
    final List<Stamped<Event>> allRight = new ArrayList<>();

    boolean sendsLateRightRows = true;

    /** What the join still held at the end of time. */
    long rowsLeft;

    private long watermark = Long.MIN_VALUE;
    private long highestWatermark = Long.MIN_VALUE;

    Scenario(int seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        backend = seed % 8 == 0 ? "rocksdb" : "hashmap";
        cacheSize = List.of("0", "4kb", "40kb", "").get(random.nextInt(4));
        keepLeftTime = random.nextInt(3) == 0;
    }

    /** Plays the scenario to the end of time, and returns the size of the state that is left. */
    long play(Rig.Join join) throws Exception {
        int keys = List.of(1, 1, 3, 40).get(random.nextInt(4));
        int disorder = List.of(1, 8, 300).get(random.nextInt(3));
        int rowsPerMilli = List.of(1, 3, 150).get(random.nextInt(3));
        // Frequent checkpoints make many runs, which are merged. Large rows make runs of many blocks.
        int checkpoints = backend.equals("hashmap") && random.nextInt(3) == 0 ? 40 : 1;
        String padding = "#".repeat(random.nextInt(5) == 0 && rowsPerMilli < 150 ? 1_000 : 1);
        long now = random.nextInt(400) - 300;
        try (Rig rig = new Rig(join, backend, random.nextBoolean())) {
            for (int step = 0; step < 600; step++) {
                now += random.nextInt(rowsPerMilli) == 0 ? 1 : 0;
                int dice = random.nextInt(300);
                if (dice == 0) {
                    rig.restart(1 + random.nextInt(3));
                    watermark = Long.MIN_VALUE;
                } else if (dice <= checkpoints) {
                    rig.checkpoint();
                } else if (dice < checkpoints + 30) {
                    advance(rig, now - disorder + random.nextInt(4) - 2);
                } else {
                    send(rig, new Event(random.nextInt(keys), now - random.nextInt(disorder + 2), padding + step));
                }
                endStep(rig);
            }
            advance(rig, Long.MAX_VALUE);
            endStep(rig);
            rowsLeft = rig.rowsHeld();
            return rig.stateSize();
        }
    }

    private void advance(Rig rig, long time) throws Exception {
        rig.watermark(time);
        watermark = Math.max(watermark, time);
        highestWatermark = Math.max(highestWatermark, time);
    }

    private void send(Rig rig, Event row) throws Exception {
        boolean isLeft = random.nextBoolean() || (!sendsLateRightRows && row.time() < highestWatermark);
        if (isLeft) {
            rig.left(row);
        } else {
            rig.right(row);
            allRight.add(new Stamped<>(row.key(), row.time(), row));
        }
        int step = watermarkAfterStep.size();
        if (row.time() < highestWatermark) {
            expected.add(step + ": " + (isLeft ? "late-left " : "late-right ") + row.name());
        } else {
            (isLeft ? left : right).add(new Stamped<>(row.key(), row.time(), row));
        }
        arrivals.put(row, step);
    }

    private void endStep(Rig rig) {
        for (var subtask : rig.subtasks) {
            for (Object element : subtask.getOutput()) {
                if (element instanceof Watermark mark) {
                    emittedWatermarks.put(subtask, mark.getTimestamp());
                } else if (element instanceof StreamRecord<?> result
                        && result.getTimestamp() <= emittedWatermarks.getOrDefault(subtask, Long.MIN_VALUE)) {
                    actual.add("behind the watermark: " + result);
                }
            }
        }
        rig.take().forEach(line -> actual.add(watermarkAfterStep.size() + ": " + line));
        watermarkAfterStep.add(watermark);
    }

    /** The reference join of the rows that were on time. */
    Reference<Event, Event> reference(boolean keepLeft, boolean keepRight) {
        return new Reference<>(left, right, keepLeft, keepRight);
    }

    int arrivalOf(Event row) {
        return arrivals.get(row);
    }

    /** The first step at which the row is there and the watermark is past the time. */
    int stepThatPasses(long time, Event row) {
        int step = arrivalOf(row);
        while (watermarkAfterStep.get(step) <= time && watermarkAfterStep.get(step) < Long.MAX_VALUE) {
            step++;
        }
        return step;
    }

    /** Expects what a join of this type makes of a full outer join's result. */
    void expect(JoinType type, int step, Reference.Pair<Event, Event> result, long time) {
        Event l = result.left();
        Event r = result.right();
        boolean emitted = l == null
                ? Set.of(JoinType.RIGHT, JoinType.FULL).contains(type)
                : r == null
                        ? Set.of(JoinType.LEFT, JoinType.FULL, JoinType.ANTI).contains(type)
                        : type != JoinType.ANTI;
        if (emitted) {
            String pair = Event.pair(l, type == JoinType.SEMI ? null : r);
            expected.add(step + ": " + pair + "@" + (keepLeftTime && l != null ? l.time() : time));
        }
    }

    /** The settings that every join gets. */
    <J extends KeyedJoin<Integer, Event, Event, J>> DataStream<String> finish(J join, JoinType type) {
        if (!cacheSize.isEmpty()) {
            join.cacheSize(MemorySize.parse(cacheSize));
        }
        return (keepLeftTime ? join.keepLeftTime() : join)
                .type(type)
                .sideOutputLeftLateData(Rig.LATE_LEFT)
                .sideOutputRightLateData(Rig.LATE_RIGHT)
                .apply(Event::pair);
    }

    void assertNothingElseCameOut() {
        assertThat(actual.stream().sorted().toList())
                .isEqualTo(expected.stream().sorted().toList());
    }
}
