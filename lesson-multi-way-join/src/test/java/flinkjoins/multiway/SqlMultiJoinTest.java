package flinkjoins.multiway;

import static flinkjoins.multiway.Expected.HOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import flinkjoins.multiway.Expected.Line;
import flinkjoins.testkit.Repository;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.CloseableIterator;
import org.junit.jupiter.api.Test;

/** Runs the walkthrough's query on a tenth of the recorded flights. */
class SqlMultiJoinTest {
    private final StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(
            Configuration.fromMap(Map.of("parallelism.default", "1", "rest.bind-address", "127.0.0.1")));
    private final StreamTableEnvironment tables = StreamTableEnvironment.create(env);

    @Test
    void theSettingMakesOneOperatorOfTwoJoinsAndItsFinalRowsAreTheLessonsTrips() throws Exception {
        assumeFalse(EnvironmentInformation.getVersion().startsWith("1."), "Flink 1 has no multi-way join");
        Expected expected = Expected.recorded(10 * HOUR);
        List<Line> flights = aTenth(expected.flights);
        view("flights", flights, "id", "origin", "name", "scheduled_hour");
        view("departures", aTenth(expected.departures.values()), "id", "origin", "departed", "departed_hour");
        view("weather", expected.weather, "id", "origin", "visibility", "report_hour");
        String query = Repository.read(Repository.ROOT.resolve("lesson-multi-way-join/multi-join.sql"));

        assertThat(operators(query)).contains("Join(").doesNotContain("MultiJoin(");
        tables.getConfig().set("table.optimizer.multi-join.enabled", "true");
        assertThat(operators(query)).containsOnlyOnce("Join(").contains("MultiJoin(");

        assertThat(finalRows(query))
                .containsExactlyInAnyOrderElementsOf(flights.stream()
                        .map(flight -> Row.of(
                                flight.id(),
                                expected.delay(flight) == null
                                        ? null
                                        : Expected.text(flight.time() + expected.delay(flight)),
                                expected.weatherAt(flight.origin(), flight.time())
                                        .value()))
                        .toList());
    }

    private static List<Line> aTenth(Collection<Line> lines) {
        return lines.stream().filter(line -> line.id() % 10 == 0).toList();
    }

    /** The third column has the line's value or, for a departure, its time. */
    private void view(String name, List<Line> lines, String... columns) {
        List<Row> rows = lines.stream()
                .map(line -> Row.of(
                        line.id(),
                        line.origin(),
                        line.value().isEmpty() ? Expected.text(line.time()) : line.value(),
                        line.time() / HOUR))
                .toList();
        tables.createTemporaryView(
                name, env.fromData(rows, Types.ROW_NAMED(columns, Types.LONG, Types.STRING, Types.STRING, Types.LONG)));
    }

    private String operators(String query) {
        String plan = tables.explainSql(query);
        return plan.substring(plan.indexOf("== Optimized Execution Plan =="));
    }

    private List<Row> finalRows(String query) throws Exception {
        List<Row> table = new ArrayList<>();
        try (CloseableIterator<Row> changes = tables.executeSql(query).collect()) {
            changes.forEachRemaining(change -> {
                Row row = Row.of(change.getField(0), change.getField(1), change.getField(2));
                if (change.getKind() == RowKind.INSERT || change.getKind() == RowKind.UPDATE_AFTER) {
                    table.add(row);
                } else {
                    assertThat(table.remove(row)).isTrue();
                }
            });
        }
        return table;
    }
}
