package flinkjoins.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

/** What every lesson promises. A lesson's test extends this, and adds the claims of its own walkthrough. */
@Timeout(300)
public abstract class LessonContract {
    private final String module;
    private final Run.Program lesson;
    private final Fixture fixture;
    private final String defaults;
    private final List<String> variants;

    /**
     * Describes the lesson.
     *
     * @param defaults tells the {@link Oracle} what the lesson does when it is given no options
     * @param variants the options to try on random rows
     */
    protected LessonContract(String module, Run.Program lesson, Fixture fixture, String defaults, String... variants) {
        this.module = module;
        this.lesson = lesson;
        this.fixture = fixture;
        this.defaults = defaults + " ";
        this.variants = List.of(variants);
    }

    protected final Run run(String arguments) {
        return Run.of(lesson, arguments);
    }

    /** What the lesson must print with these options. A lesson with a new kind of join returns an oracle of its own. */
    protected Oracle oracle(String arguments) {
        return new Oracle(fixture, defaults + arguments);
    }

    /** Whether the table in {@code docs/choosing-a-join.md} has rows for this lesson. */
    protected boolean isInTheComparison() {
        return true;
    }

    protected final Run runLikeTheReference(String arguments) {
        Run run = run(arguments);
        run.assertRows(oracle(arguments).rows());
        return run;
    }

    @TestFactory
    final Stream<DynamicTest> printsItsGoldenFilesAndTheReferenceAgrees() {
        return Golden.of(module).stream()
                .map(golden -> dynamicTest(
                        golden.toString(), () -> golden.assertPrinted(runLikeTheReference(golden.arguments()))));
    }

    @TestFactory
    final Stream<DynamicTest> agreesWithTheReferenceOnRandomRowsWhateverTheirOrderAndTheParallelism() {
        return variants.stream()
                .map(variant -> dynamicTest(variant, () -> {
                    Run first = runLikeTheReference(fixture.randomInputs(variant.hashCode(), 1) + variant);
                    Run second = run(fixture.randomInputs(variant.hashCode(), 2) + variant + " --parallelism 3");
                    assertThat(first.rows()).isNotEmpty();
                    assertThat(second.out()).isEqualTo(first.out());
                }));
    }

    @Test
    final void namesEveryLateRowAndTellsTheSameStoryAtAnyParallelism() {
        String arguments = fixture.randomInputs(7, 7) + variants.getFirst() + " --max-delay 9s --explain";
        int late = oracle(arguments).lateRows();
        Run run = runLikeTheReference(arguments);

        assertThat(run.err().lines().filter(line -> line.startsWith("late ")))
                .isNotEmpty()
                .hasSize(late);
        assertThat(run.err().lines().filter(line -> line.startsWith("result "))).hasSameSizeAs(run.rows());
        assertThat(run.err()).endsWith(late + " late, 0 bad\n").doesNotContain("gave no result", "waiting", "note:");
        assertThat(run(arguments + " --parallelism 3")).isEqualTo(run);
    }

    @TestFactory
    final Stream<DynamicTest> givesItsRowsOfTheTableThatComparesTheJoins() {
        if (!isInTheComparison()) {
            return Stream.empty();
        }
        return Comparison.check(module, fixture, arguments -> {
            runLikeTheReference(arguments);
            return oracle(arguments);
        });
    }

    @TestFactory
    final Stream<DynamicTest> printsAndDrawsWhatTheDocsShow() {
        return Transcripts.check(module, lesson);
    }
}
