package flinkjoins.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import flinkjoins.reference.Reference.Pair;
import flinkjoins.reference.Reference.Stamped;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;

/**
 * Checks one lesson's rows of the table in {@code docs/choosing-a-join.md}. A row's first cell ends with {@code <!--
 * MODULE OPTIONS -->}. Then come a cell for each order, and one for the rates that came out alone.
 */
final class Comparison {
    private static final Path DOCS = Repository.ROOT.resolve("docs");
    private static final Path PAGE = DOCS.resolve("choosing-a-join.md");

    /** An order or a rate. No two of one side have the same time, so that tells them apart in any data set's form. */
    private record Row(String name, String currency, long time) {}

    private final List<Row> orders = read("orders.csv", 0, 1);
    private final List<Row> rates = read("rates.csv", 2, 0);

    private Comparison() {}

    /** Takes a function that runs the lesson with the given options, and returns what it joined. */
    static Stream<DynamicTest> check(String module, Fixture fixture, Function<String, Oracle> join) {
        Comparison data = new Comparison();
        List<MatchResult> rows = Pattern.compile(
                        "(?m)^(\\| .* <!-- " + module + " (.*)--> \\| )(?:[^|]*\\| ){" + (data.orders.size() + 1) + "}")
                .matcher(Repository.read(PAGE))
                .results()
                .toList();
        assertThat(rows)
                .as("the well-formed rows of %s in %s", module, PAGE)
                .isNotEmpty()
                .hasSize(Repository.read(PAGE).split("<!-- " + module + " ", -1).length - 1);
        return rows.stream()
                .map(row -> dynamicTest(module + " " + row.group(2), () -> {
                    String fresh = row.group(1)
                            + data.cells(join.apply(data.inputs(fixture) + row.group(2))
                                    .pairs());
                    if (Repository.REFRESH) {
                        Repository.write(PAGE, Repository.read(PAGE).replace(row.group(), fresh));
                    } else {
                        assertThat(row.group())
                                .as("%s; %s", PAGE, Repository.HOW_TO_REFRESH)
                                .isEqualTo(fresh);
                    }
                }));
    }

    private static List<Row> read(String file, int name, int currency) {
        return Repository.read(DOCS.resolve("awkward").resolve(file))
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(cells -> new Row(cells[name], cells[currency], Long.parseLong(cells[3])))
                .toList();
    }

    private String inputs(Fixture fixture) {
        return Inputs.of(file(fixture, true, orders), file(fixture, false, rates));
    }

    private String file(Fixture fixture, boolean isLeft, List<Row> rows) {
        List<String> keys = Stream.concat(orders.stream(), rates.stream())
                .map(Row::currency)
                .distinct()
                .toList();
        return fixture.file(
                isLeft,
                IntStream.range(0, rows.size())
                        .mapToObj(i -> fixture.lines().of(isLeft, keys.indexOf(rows.get(i).currency), i) + ","
                                + rows.get(i).time)
                        .toList());
    }

    private String cells(List<Pair<Stamped<Object>, Stamped<Object>>> pairs) {
        List<@Nullable Row> columns = new ArrayList<>(orders);
        columns.add(null);
        StringBuilder cells = new StringBuilder();
        for (Row order : columns) {
            String cell = pairs.stream()
                    .filter(pair -> name(orders, pair.left()).equals(order == null ? "null" : order.name))
                    .map(pair -> name(rates, pair.right()))
                    .sorted()
                    .collect(Collectors.joining(", "));
            cells.append(cell.isEmpty() ? "–" : cell).append(" | ");
        }
        return cells.toString();
    }

    private static String name(List<Row> rows, @Nullable Stamped<Object> joined) {
        return rows.stream()
                .filter(row -> joined != null && row.time == joined.time())
                .map(Row::name)
                .findFirst()
                .orElse("null");
    }
}
