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
    private static final Run UNTIMED = new Run(0, Double.POSITIVE_INFINITY, Duration.ofMillis(100), true);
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

        assertThat(new Report(List.of(run(RIVAL, 250_000, FIRST), library), 1).tables())
                .contains("| 25,000† / 500,000 | **≥ 20.0×** |", "| 7 |");
    }

    @Test
    void medianOfTheLastRoundsCounts() {
        Stream<Figures> library = Stream.of(1, 9, 4, 5).map(millions -> run(LIBRARY, millions * 1_000_000L, FIRST));
        List<Figures> runs =
                Stream.concat(Stream.of(run(RIVAL, 4_000_000, FIRST)), library).toList();

        assertThat(new Report(runs, 3).tables()).contains("| 400,000 / 500,000 |");
    }

    @Test
    void differentResultsGiveNoTable() {
        Report report = new Report(List.of(run(RIVAL, 1, FIRST), run(LIBRARY, 1, new Meter.Checksum(7, 124))), 1);

        assertThatThrownBy(report::tables).hasMessageContaining("The results differ");
    }

    private static Figures run(Comparison.Contender contender, long rows, Meter.Checksum... checksums) {
        return new Figures(SOON, contender, rows, 10, rows < 3_000_000, 0.1, 0, null, List.of(checksums));
    }
}
