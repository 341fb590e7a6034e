package flinkjoins.late;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.late.Script.Row;
import flinkjoins.testkit.Run;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Flink's side outputs must hold the very rows that the walkthrough's rules call late, and that the story names. */
@Tag("exhaustive")
@Timeout(300)
class RandomArrivalsTest {

    @Test
    void windowJoinLosesARowOnceTheJoinsWatermarkReachesTheEndOfItsWindow() {
        check(
                "late-window",
                time -> time - time % 10_000 + 9_999,
                (kept, watermark) -> kept.windowsUntil((watermark + 1 - Script.START) / 10_000 * 10));
    }

    @Test
    void intervalJoinLosesARowOnceTheJoinsWatermarkPassesIt() {
        check("late-interval", time -> time + 1, (kept, watermark) -> kept.within(10_000, Row::time));
    }

    private static void check(String name, LongUnaryOperator lateFrom, BiFunction<Script, Long, List<String>> pairs) {
        Random random = new Random(name.hashCode());
        Script all = new Script(new ArrayList<>(), new ArrayList<>(), ZoneOffset.UTC);
        Script kept = new Script(new ArrayList<>(), new ArrayList<>(), ZoneOffset.UTC);
        List<String> expected = new ArrayList<>();
        long[] watermarks = {0, 0};
        for (int second = 0; second < 40; second++) {
            int side = random.nextInt(2);
            long arrival = Script.START + 1_000L * second;
            Row row =
                    new Row("g" + random.nextInt(3), arrival - 500L * random.nextInt(2) * random.nextInt(40), arrival);
            (side == 0 ? all.bookings() : all.payments()).add(row);
            if (Math.min(watermarks[0], watermarks[1]) >= lateFrom.applyAsLong(row.time())) {
                expected.add(side == 0 ? all.line(row, null) : all.line(null, row));
            } else {
                (side == 0 ? kept.bookings() : kept.payments()).add(row);
            }
            watermarks[side] = Math.max(watermarks[side], row.time() - 2_001);
        }
        int late = expected.size();
        expected.addAll(pairs.apply(kept, Math.min(watermarks[0], watermarks[1])));
        String arguments = all.inputs() + "--case " + name + " --cure side-output --explain";

        Run run = LateAndIdleLessonTest.run(arguments);

        run.assertRows(expected);
        assertThat(late).isBetween(2, expected.size() - 2);
        assertThat(run.err().lines().filter(line -> line.startsWith("late "))).hasSize(late);
        assertThat(LateAndIdleLessonTest.run(arguments + " --parallelism 4")).isEqualTo(run);
    }
}
