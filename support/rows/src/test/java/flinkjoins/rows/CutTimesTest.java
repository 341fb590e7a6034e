package flinkjoins.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import flinkjoins.rows.CutTimes.Edge;
import flinkjoins.rows.CutTimes.Keyed;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CutTimesTest extends OrderFiles {
    record Tick(String key, long micros) {}

    private Keyed<Order> file(String name, List<Tick> ticks) throws IOException {
        StringBuilder text = new StringBuilder(HEADER);
        ticks.forEach(
                tick -> text.append("A," + tick.key() + ",1," + Instant.EPOCH.plusNanos(1_000 * tick.micros()) + "\n"));
        RowFile<Order> file =
                RowFile.onDisk(Files.writeString(folder.resolve(name), text).toString(), ORDERS, PLAIN);
        file.forEach(bad -> {}, good -> {});
        return new Keyed<>(file, Order::currency);
    }

    private static List<Tick> ticks(Random random) {
        return Stream.generate(() -> new Tick(random.nextBoolean() ? "a" : "b", 250 * random.nextLong(-12, 12)))
                .limit(random.nextInt(5))
                .toList();
    }

    private static long cut(Tick tick) {
        return 1_000 * Math.floorDiv(tick.micros(), 1_000);
    }

    @Test
    void filesAreRefusedExactlyWhenTheCutMovesAPairAcrossAnEdge() throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 500; i++) {
            List<Tick> left = ticks(random);
            List<Tick> right = ticks(random);
            Edge edge = new Edge(random.nextInt(-1, 2), random.nextBoolean());
            LongPredicate isLess = apart -> apart < 1_000 * edge.millis() + (edge.goesWithLess() ? 1 : 0);
            boolean changes = left.stream()
                    .anyMatch(l -> right.stream()
                            .anyMatch(r -> l.key().equals(r.key())
                                    && isLess.test(r.micros() - l.micros()) != isLess.test(cut(r) - cut(l))));

            Throwable refusal =
                    catchThrowable(() -> CutTimes.checkEdges(file("l", left), file("r", right), List.of(edge)));

            assertThat(refusal instanceof BadInputException)
                    .as("%s %s %s", left, right, edge)
                    .isEqualTo(changes);
            refused += changes ? 1 : 0;
        }
        assertThat(refused).isBetween(20, 400);
    }

    @Test
    void versionsInOneMillisecondAreRefusedOnlyIfTheNewerComesFirst() throws IOException {
        CutTimes.checkOrder(file("r", List.of(new Tick("a", 200), new Tick("a", 700), new Tick("b", 100))));

        assertThatThrownBy(() -> CutTimes.checkOrder(file("r", List.of(new Tick("a", 700), new Tick("a", 200)))))
                .hasMessageContainingAll("r, line 3: ", "r, line 2", "--cut-to-millis");
    }
}
