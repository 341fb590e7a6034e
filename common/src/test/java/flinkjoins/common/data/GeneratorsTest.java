package flinkjoins.common.data;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Order;
import flinkjoins.runner.input.Feed;
import flinkjoins.runner.input.GeneratedOrigin;
import flinkjoins.runner.input.LessonInput;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GeneratorsTest {

    private static <T> List<T> rows(LessonInput<T> input, long seed, Duration length) {
        Feed<T> feed = new GeneratedOrigin<>(input, Duration.ZERO, seed, Double.POSITIVE_INFINITY, length)
                .open(Instant.now(), message -> {}, () -> {});
        return Stream.generate(feed::next).takeWhile(Objects::nonNull).toList();
    }

    @Test
    void aSeedRepeatsItsRowsAndAnotherGivesOthers() {
        Duration minute = Duration.ofMinutes(1);

        assertThat(rows(OrderData.ORDERS, 1, minute))
                .isEqualTo(rows(OrderData.ORDERS, 1, minute))
                .isNotEqualTo(rows(OrderData.ORDERS, 2, minute));
    }

    @Test
    void thereIsARateBetweenSixAndSevenEverySecond() {
        assertThat(rows(OrderData.RATES, 1, Duration.ofHours(1)))
                .hasSize(3_600)
                .allSatisfy(rate -> assertThat(rate.rate().doubleValue()).isBetween(6.0, 7.0));
    }

    @Test
    void thereIsAnOrderOfUpToNineLinesEveryTenSeconds() {
        List<Order> orders = rows(OrderData.ORDERS, 1, Duration.ofHours(1));

        assertThat(orders).hasSize(360).map(order -> order.goods().size()).containsOnly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
        assertThat(orders).allSatisfy(order -> {
            long cents = order.goods().stream()
                    .mapToLong(goods -> goods.unitPrice().unscaledValue().longValue() * goods.quantity())
                    .sum();
            assertThat(order.total()).isEqualTo(BigDecimal.valueOf(cents, 2));
            assertThat(order.goods()).allMatch(goods -> goods.unitPrice().doubleValue() < 100 && goods.quantity() < 20);
        });
    }

    @Test
    void peopleHaveTheClassicNamesAndAges() {
        Duration hour = Duration.ofHours(1);

        assertThat(rows(PeopleData.NAMES, 1, hour)).map(Name::name).containsOnly("wang", "li", "zhao", "qian", "sun");
        assertThat(rows(PeopleData.AGES, 1, hour)).map(Age::years).containsOnly(0, 10, 20, 30);
    }
}
