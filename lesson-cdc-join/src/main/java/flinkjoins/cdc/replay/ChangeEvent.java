package flinkjoins.cdc.replay;

import static java.util.Objects.requireNonNullElse;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.input.LessonInput;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * One line of Debezium's JSON. Flink's own format reads {@code json}; the rest is for pacing and explanations.
 *
 * @param verb insert, update, delete, or snapshot for a row that was there before the capture began
 * @param id the changed row's primary key
 * @param customer the id of the customer that the row is, or belongs to
 */
public record ChangeEvent(String verb, String id, String customer, Instant committed, String label, String json)
        implements Serializable {
    public static final LessonInput<ChangeEvent> ORDERS = input("order", "customer_id");
    public static final LessonInput<ChangeEvent> CUSTOMERS = input("customer", "id");

    private static final Map<String, String> VERBS =
            Map.of("c", "insert", "u", "update", "d", "delete", "r", "snapshot");

    private static LessonInput<ChangeEvent> input(String row, String customerColumn) {
        return LessonInput.of(
                        row + " change",
                        row + " changes",
                        TypeInformation.of(ChangeEvent.class),
                        Columns.including(List.of(), cells -> parse(cells, customerColumn)))
                .key(ChangeEvent::customer)
                .time(ChangeEvent::committed)
                .label(ChangeEvent::label)
                .recorded("data/shop/" + row + "s.jsonl")
                .bounded();
    }

    private static ChangeEvent parse(Cells cells, String customerColumn) {
        JsonLine line = new JsonLine();
        cells.forEach(line::with);
        JSONObject whole = JSON.parseObject(line.end());
        // Kafka Connect wraps the change, unless it is told to leave the schema out.
        JSONObject change = whole.get("payload") instanceof JSONObject payload ? payload : whole;
        String verb = VERBS.get(requireNonNullElse(change.getString("op"), ""));
        if (verb == null
                || !(change.get(verb.equals("delete") ? "before" : "after") instanceof JSONObject row)
                || !(change.get("source") instanceof JSONObject source)
                || !(source.get("ts_ms") instanceof Number millis)) {
            throw new BadInputException("this is not a change in Debezium's JSON; it needs an op of c, u, d or r, the"
                    + " row in after or before, and source.ts_ms");
        } else if (row.get("id") == null || !row.containsKey(customerColumn)) {
            throw new BadInputException("its row lacks the column " + (row.get("id") == null ? "id" : customerColumn)
                    + "; --left takes the orders, and --right the customers");
        } else if (lacksOldRow(verb, change.get("before"))) {
            throw new BadInputException(
                    "this " + verb + " lacks the old row; record a table that has REPLICA IDENTITY FULL");
        }
        String label = row.entrySet().stream()
                .filter(column -> !column.getKey().equals(customerColumn))
                .map(column -> " " + column.getValue())
                .collect(Collectors.joining("", verb, ""));
        return new ChangeEvent(
                verb,
                row.getString("id"),
                String.valueOf(row.get(customerColumn)),
                Instant.ofEpochMilli(millis.longValue()),
                label,
                change.toString());
    }

    /** By default PostgreSQL logs no old row for an update, and only the key for a delete. */
    private static boolean lacksOldRow(String verb, @Nullable Object before) {
        return before instanceof JSONObject row
                ? verb.equals("delete")
                        && row.values().stream().filter(Objects::nonNull).count() == 1
                : verb.equals("update");
    }

    boolean inserts() {
        return verb.equals("insert");
    }

    boolean deletes() {
        return verb.equals("delete");
    }
}
