package flinkjoins.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A record is read and written by its components, so a new one needs no other edit. */
class RecordsTest {
    record Stop(String town, int minutes) {}

    record Trip(long id, Instant time, BigDecimal fare, DayOfWeek day, boolean paid, String note, List<Stop> stops) {}

    private static Trip read(String line) {
        return Columns.of(Trip.class, "id,time").fromJson(line, OrderFiles.PLAIN);
    }

    @Test
    void aRecordIsWrittenAsItWasRead() {
        String line =
                "{\"id\":7,\"time\":\"2024-03-05T09:00:00Z\",\"fare\":0.00000012,\"day\":\"MONDAY\",\"paid\":true,"
                        + "\"note\":\"a \\\"b\\\"\",\"stops\":[{\"town\":\"A\",\"minutes\":1},{\"town\":\"B\",\"minutes\":2}]}";

        assertThat(JsonLine.of(read(line))).isEqualTo(line);
        assertThat(new JsonLine().withFieldsOf(read(line)).end()).isEqualTo(line);
    }

    @Test
    void componentsThatAreNotRequiredMayBeAbsent() {
        assertThat(read("{\"id\":7,\"time\":0}"))
                .isEqualTo(new Trip(7, Instant.EPOCH, null, null, false, null, List.of()));
        assertThatThrownBy(() -> read("{\"time\":0}")).hasMessageContaining("column id: it is missing");
        assertThatThrownBy(() -> read("{\"id\":7,\"time\":0,\"day\":\"soon\"}"))
                .hasMessageContaining("column day: \"soon\" is not one of [MONDAY");
    }

    @Test
    void aColumnMayHaveAnotherNameThanItsComponent() {
        Columns<Stop> columns = Columns.of(Stop.class, "town,wait=minutes");

        assertThat(columns.fromJson("{\"town\":\"A\",\"wait\":3}", OrderFiles.PLAIN))
                .isEqualTo(new Stop("A", 3));
    }

    static class Base {
        final LocalDateTime z = LocalDateTime.of(2024, 3, 5, 9, 0);
    }

    static class Pojo extends Base {
        final transient int skipped = 1;
        final Map<Integer, Optional<Stop>> b = Map.of(1, Optional.of(new Stop("A", 1)));
        final String a = null;
    }

    @Test
    void aPojoIsWrittenWithItsFieldsInTheirOrder() {
        String line = "{\"z\":\"2024-03-05T09:00\",\"b\":{\"1\":{\"town\":\"A\",\"minutes\":1}},\"a\":null}";

        assertThat(JsonLine.of(new Pojo())).isEqualTo(line);
        assertThat(new JsonLine().withFieldsOf(new Pojo()).end()).isEqualTo(line);
    }

    @Test
    void fieldsCanBeAddedToALine() {
        assertThat(new JsonLine()
                        .with("a", Map.of("b", List.of()))
                        .with("c", Optional.empty())
                        .withFieldsOf(new Stop("A", 1), "town")
                        .withFieldsOf(null)
                        .end())
                .isEqualTo("{\"a\":{\"b\":[]},\"c\":null,\"minutes\":1}");
    }
}
