package flinkjoins.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import flinkjoins.joins.JoinType;
import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Direction;
import flinkjoins.reference.Reference.Stamped;
import flinkjoins.testkit.Run;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every join of every type gives what brute force gives, and the diagnosis counts the same rows. */
class ReferenceTest {
    private static final long ANY_AGE = Long.MAX_VALUE;

    private record Join(
            String options, Function<Reference<String, String>, List<Reference.Pair<String, String>>> pairs) {}

    private static final List<Join> JOINS = List.of(
            new Join("interval --lower=-2ms --upper=3ms --exclusive lower", rows -> rows.interval(-1, 3)),
            new Join("match --lower=-2ms --upper=9ms --exclusive upper", rows -> rows.match(-2, 8, (l, r) -> true)),
            new Join("window --window tumbling:7ms", rows -> rows.windows(7, 7)),
            new Join("window --window sliding:6ms/2ms", rows -> rows.windows(6, 2)),
            new Join("window --window session:3ms", rows -> rows.sessions(3)),
            new Join(
                    "asof --deleted-when op=delete",
                    rows -> rows.asOf(Direction.BACKWARD, false, ANY_AGE, ReferenceTest::isDelete)),
            new Join(
                    "asof --direction forward --strict",
                    rows -> rows.asOf(Direction.FORWARD, true, ANY_AGE, row -> false)),
            new Join(
                    "asof --direction nearest --max-age 3ms",
                    rows -> rows.asOf(Direction.NEAREST, false, 3, row -> false)));

    private static boolean isDelete(String line) {
        return line.endsWith("delete");
    }

    @TestFactory
    Stream<DynamicTest> agreesWithTheReferenceOnRowsInAnyOrder() {
        return JOINS.stream()
                .flatMap(join -> Stream.of(JoinType.values())
                        .filter(type -> !(join.options().startsWith("asof") && type.keepsRight()))
                        // The reference gives a semi join's row once, and not once for each window.
                        .filter(type -> !(join.options().contains("sliding") && isLeftOnly(type)))
                        .map(type -> dynamicTest(join.options() + " " + type, () -> check(join, type))));
    }

    private static boolean isLeftOnly(JoinType type) {
        return type == JoinType.SEMI || type == JoinType.ANTI;
    }

    private static void check(Join join, JoinType type) {
        Random random = new Random(join.options().hashCode() + type.ordinal());
        // Above 1,000 rows, the runner sorts a file on its way to the join.
        int size = type == JoinType.LEFT ? 1_200 : 60;
        Reference<String, String> rows =
                new Reference<>(rows(random, size), rows(random, size), type.keepsLeft(), type.keepsRight());
        List<Reference.Pair<String, String>> pairs = join.pairs().apply(rows);
        List<Reference.Pair<String, String>> wanted =
                type == JoinType.SEMI ? rows.semi(pairs) : type == JoinType.ANTI ? rows.anti(pairs) : pairs;
        String options = "--on key --format csv --type " + type + " --join " + join.options();

        Run run = JoinFilesTest.run(file(rows.left()), file(rows.right()), options + " --parallelism 3");

        assertThat(wanted).isNotEmpty();
        assertThat(run.rows().stream().skip(1).sorted().toList())
                .isEqualTo(wanted.stream()
                        .map(pair -> Objects.toString(pair.left(), ",,,") + "," + Objects.toString(pair.right(), ",,,"))
                        .sorted()
                        .toList());
        assertThat(run.err())
                .contains(" " + rows.anti(pairs).size() + " found no partner")
                .doesNotContain("no result");
        if (type == JoinType.LEFT || type == JoinType.SEMI) {
            assertThat(JoinFilesTest.run(file(rows.left()), file(rows.right()), options))
                    .isEqualTo(run);
        }
    }

    private static List<Stamped<String>> rows(Random random, int size) {
        return IntStream.range(0, size)
                .mapToObj(n -> {
                    String key = "k" + random.nextInt(4);
                    long time = random.nextInt(2 * size);
                    String op = random.nextInt(4) == 0 ? "delete" : "put";
                    return new Stamped<>(key, time, n + "," + key + "," + time + "," + op);
                })
                .toList();
    }

    private static String file(List<Stamped<String>> rows) {
        return rows.stream().map(Stamped::row).collect(Collectors.joining("\n", "n,key,time,op\n", "\n"));
    }
}
