package flinkjoins.late;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import flinkjoins.late.Script.Row;
import flinkjoins.testkit.Golden;
import flinkjoins.testkit.Run;
import flinkjoins.testkit.Transcripts;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Timeout(300)
class LateAndIdleLessonTest {
    private static final String MODULE = "lesson-late-and-idle";
    private static final long HOUR = 3_600_000;

    /** The results that the reference gives for the rows that should survive, and the number of those that are late. */
    private record Expected(List<String> rows, int late) {

        Expected plus(String row) {
            return new Expected(Stream.concat(rows.stream(), Stream.of(row)).toList(), late);
        }
    }

    static Run run(String arguments) {
        return Run.of(LateAndIdleLesson::main, arguments);
    }

    /** The walkthrough's commands run the same cases with one subtask. */
    @TestFactory
    Stream<DynamicTest> printsItsGoldenFilesAndTheReferenceAgrees() {
        return Golden.of(MODULE).stream()
                .map(golden -> dynamicTest(golden.toString(), () -> {
                    Expected expected =
                            expected(golden.file().getFileName().toString().replace(".jsonl", ""));
                    Run run = run(golden.arguments() + " --parallelism 3 --explain");

                    run.assertRows(expected.rows());
                    assertThat(run.err())
                            .endsWith(", " + expected.late() + " late, 0 bad\n")
                            .doesNotContain("within reach");
                    assertThat(run.err().lines().filter(line -> line.startsWith("result ")))
                            .hasSameSizeAs(run.rows());
                    golden.assertPrinted(run);
                }));
    }

    private static Expected expected(String name) {
        Script window = Script.recorded("late-window");
        Script interval = Script.recorded("late-interval");
        Script future = Script.recorded("future");
        Script seconds = Script.recorded("seconds");
        Script days = Script.recorded("day")
                .printedIn(ZoneOffset.ofHours(8))
                .keep(row -> !row.guest().equals("cy"));
        String caught = window.line(null, Row.of("bob 7"));
        return switch (name) {
            case "default" -> new Expected(Script.recorded("quiet").windowsUntil(10), 0);
            case "quiet-idleness" -> new Expected(Script.recorded("quiet").windowsUntil(30), 0);
            case "both-quiet" -> new Expected(Script.recorded(name).windowsUntil(10), 0);
            case "both-quiet-clock" ->
                new Expected(Script.recorded("both-quiet").windowsUntil(3_600), 0);
            case "wakes-up" ->
                new Expected(Script.recorded(name).without("bob 14").windowsUntil(40), 1);
            case "wakes-up-patience" -> new Expected(Script.recorded("wakes-up").windowsUntil(40), 0);
            case "ended" -> new Expected(Script.recorded(name).without("bob 45").within(HOUR, Row::time), 1);
            case "ended-no-idleness" -> new Expected(Script.recorded("ended").within(HOUR, Row::time), 0);
            case "late-window" -> new Expected(window.without("bob 7").windowsUntil(10), 1);
            case "late-window-side-output" -> expected("late-window").plus(caught);
            case "late-window-allowed-lateness" ->
                new Expected(window.windowsUntil(10), 0).plus(window.line(Row.of("bob 3"), Row.of("bob 5")));
            case "late-interval" -> new Expected(interval.without("bob 7").within(10_000, Row::time), 1);
            case "late-interval-wider-interval" ->
                new Expected(interval.without("bob 7").within(HOUR, Row::time), 1);
            case "late-interval-side-output" -> expected("late-interval").plus(caught);
            case "late-interval-longer-delay" -> new Expected(interval.within(10_000, Row::time), 0);
            case "stuck" -> holding(2, 4, 6, 8, 10);
            // The watermark is 1 s past the previous booking, so that pair and the new one are held.
            case "stuck-watermarks" -> holding(2, 4, 4, 4, 4);
            case "future" ->
                new Expected(future.without("dee 31, dee 33, eve 43, eve 44").windowsUntil(3_600), 4);
            case "future-no-idleness" -> new Expected(future.windowsUntil(40), 0);
            case "future-cap" -> new Expected(future.without("eve 43, eve 44").windows(10_000, Row::arrival), 0);
            case "seconds" -> new Expected(seconds.within(10_000, row -> row.time() / 1_000), 0);
            case "seconds-millis" -> new Expected(seconds.within(10_000, Row::time), 0);
            case "day" -> new Expected(days.windows(24 * HOUR, Row::time), 0);
            case "day-offset" -> new Expected(days.windows(24 * HOUR, row -> row.time() + 8 * HOUR), 0);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static Expected holding(int... held) {
        List<String> pairs = Script.recorded("stuck").within(10_000, Row::time);
        return new Expected(
                IntStream.range(0, pairs.size())
                        .mapToObj(i -> pairs.get(i).replace("}", ",\"held\":" + held[i] + "}"))
                        .toList(),
                0);
    }

    @Test
    void everyCaseAndCureHasTheGoldenFileThatCheckReads() {
        List<String> cases = new ArrayList<>();
        for (Case each : LateAndIdleLesson.CASES) {
            cases.add(cases.isEmpty() ? "default.jsonl " : each.name() + ".jsonl --case " + each.name());
            each.cures()
                    .keySet()
                    .forEach(cure -> cases.add("%1$s-%2$s.jsonl --case %1$s --cure %2$s".formatted(each.name(), cure)));
        }

        assertThat(Golden.of(MODULE)).map(Golden::toString).isEqualTo(cases);
        assertThat(run("--case day --cure offset --check").err()).contains("matches golden/day-offset.jsonl");
    }

    @Test
    void unknownCaseOrCureIsRefusedWithTheChoices() {
        assertThat(run("--case nope").refusal()).contains("choose from quiet, both-quiet");
        assertThat(run("--case day --cure idleness --check").refusal()).endsWith("choose from offset");
    }

    @Test
    void intervalJoinTakesARowExactlyAtTheWatermarkThoughItsPartnerMayBeGone() {
        Script script = Script.of("ann 0, bob 1, cy 12.001", "cy 12.001, ann 10 13, bob 10 13, bob 9.999 13");

        Run run = run(script.inputs() + "--case late-interval --cure side-output");

        assertThat(run.rows())
                .containsExactly(
                        script.line(Row.of("cy 12.001"), Row.of("cy 12.001")),
                        script.line(Row.of("bob 1"), Row.of("bob 10")),
                        script.line(null, Row.of("bob 9.999")));
        assertThat(run.err()).endsWith("1 late, 0 bad\n");
    }

    @TestFactory
    @Execution(ExecutionMode.SAME_THREAD)
    Stream<DynamicTest> printsAndDrawsWhatTheDocsShow() {
        return Transcripts.check(MODULE, LateAndIdleLesson::main);
    }
}
