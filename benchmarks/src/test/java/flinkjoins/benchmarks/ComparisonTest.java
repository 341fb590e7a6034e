package flinkjoins.benchmarks;

import static flinkjoins.benchmarks.Comparison.Contender.LIBRARY;
import static flinkjoins.benchmarks.Comparison.Contender.RIVAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.fastjson2.JSON;
import flinkjoins.benchmarks.Figures.Cell;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ComparisonTest {
    private static final Run UNTIMED = new Run(0, Double.POSITIVE_INFINITY, Duration.ofMillis(100), 0);
    private static final Cell SOON = new Cell("inner", "soon", "rocksdb", 1);
    private static final Meter.Checksum FIRST = new Meter.Checksum(7, 123);

    static Stream<Cell> tinyCells() {
        return Comparison.ALL.stream()
                .flatMap(comparison -> comparison.shapes().stream()
                        .filter(shape -> !shape.endsWith("-10x"))
                        .map(shape -> new Cell(comparison.name(), shape, "hashmap", 0.002)));
    }

    @Tag("exhaustive")
    @ParameterizedTest
    @MethodSource("tinyCells")
    void bothSidesGiveTheSameResultsAndRestore(Cell cell) throws Exception {
        Figures rival = UNTIMED.measure(cell, RIVAL);
        Figures library = UNTIMED.measure(cell, LIBRARY);

        assertThat(rival.checkAgainst(library)).isGreaterThan(1000);
        assertThat(List.of(rival, library)).allSatisfy(run -> {
            assertThat(run.checkpoint().full()).isTrue();
            assertThat(JSON.parseObject(JSON.toJSONString(run), Figures.class)).isEqualTo(run);
        });
    }

    @Test
    void rivalThatWasCutShortGivesALowerBoundAndIsComparedAsFarAsItCame() {
        Figures library = run(LIBRARY, 5_000_000, FIRST, new Meter.Checksum(15, 456));

        assertThat(new Report(List.of(run(RIVAL, 250_000, FIRST), library)).tables())
                .contains("| 25,000† / 500,000 | **≥ 20.0×** |", "| 7 |");
    }

    @Test
    void medianOfTheLastRoundsCounts() {
        List<Figures> runs = List.of(
                run(RIVAL, 4_000_000, FIRST),
                round(0, 1_000_000, 0.001),
                round(0, 9_000_000, 0.02),
                round(1, 4_000_000, 0.01),
                round(2, 5_000_000, 0.03));

        assertThat(new Report(runs).tables()).contains("| 400,000 / 500,000 |", "| 100 / 20 |");
    }

    private static Figures round(int round, long rows, double pause) {
        return new Figures(SOON, LIBRARY, round, rows, 10, false, pause, 0, null, List.of(FIRST));
    }

    @Test
    void differentResultsGiveNoTable() {
        Report report = new Report(List.of(run(RIVAL, 1, FIRST), run(LIBRARY, 1, new Meter.Checksum(7, 124))));

        assertThatThrownBy(report::tables).hasMessageContaining("The results differ");
    }

    private static Figures run(Comparison.Contender contender, long rows, Meter.Checksum... checksums) {
        return new Figures(SOON, contender, 0, rows, 10, rows < 3_000_000, 0.1, 0, null, List.of(checksums));
    }
}
