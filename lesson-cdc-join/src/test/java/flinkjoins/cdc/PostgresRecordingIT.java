package flinkjoins.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import flinkjoins.runner.input.SqlScript;
import flinkjoins.testkit.Repository;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.format.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs {@code data/changes.sql} under Debezium. To record the lesson's input anew, delete its two files first. */
class PostgresRecordingIT {
    private static final Path MODULE = Repository.ROOT.resolve("lesson-cdc-join");
    private static final Path RECORDING = MODULE.resolve("src/main/resources/data/shop");

    @Test
    void theRecordedInputIsWhatDebeziumMakesOfTheShopsChanges() throws Exception {
        boolean anew = Files.notExists(RECORDING.resolve("orders.jsonl"));
        List<String> statements = SqlScript.statements(Repository.read(MODULE.resolve("data/changes.sql")));
        try (TestDatabase shop = TestDatabase.create("shop")) {
            shop.run("SELECT pg_create_logical_replication_slot('recording', 'pgoutput')");
            for (String statement : statements) {
                if (anew) {
                    // One change a second is easy to follow in the picture.
                    shop.run("SELECT pg_sleep_until(date_trunc('second', now()) + interval '1 second')");
                }
                shop.run(statement);
            }
        }
        List<String> changes = capture(statements.size());

        for (String table : List.of("customers", "orders")) {
            Path file = RECORDING.resolve(table + ".jsonl");
            List<String> lines = changes.stream()
                    .filter(line -> line.contains("\"table\":\"" + table + "\""))
                    .toList();
            if (anew) {
                Files.write(file, lines);
            }
            assertThat(withoutTimes(Repository.read(file).lines())).isEqualTo(withoutTimes(lines.stream()));
        }
    }

    private static List<String> capture(int count) throws Exception {
        Properties settings = new Properties();
        Map.of("hostname", "PGHOST", "port", "PGPORT", "user", "PGUSER", "password", "PGPASSWORD")
                .forEach((setting, variable) -> settings.put("database." + setting, System.getenv(variable)));
        Stream.of("name", "database.dbname", "database.server.name").forEach(name -> settings.put(name, "shop"));
        settings.putAll(Map.of(
                "connector.class", "io.debezium.connector.postgresql.PostgresConnector",
                "offset.storage", "org.apache.kafka.connect.storage.MemoryOffsetBackingStore",
                "plugin.name", "pgoutput",
                "slot.name", "recording",
                "publication.name", "flink_joins",
                "snapshot.mode", "never",
                "tombstones.on.delete", "false",
                "converter.schemas.enable", "false"));
        List<String> changes = new CopyOnWriteArrayList<>();
        try (DebeziumEngine<ChangeEvent<String, String>> engine = DebeziumEngine.create(Json.class)
                .using(settings)
                .notifying(change -> changes.add(change.value()))
                .build()) {
            new Thread(engine).start();
            await().atMost(Duration.ofMinutes(2)).until(() -> changes.size() >= count);
        }
        return changes;
    }

    private static List<JSONObject> withoutTimes(Stream<String> lines) {
        return lines.map(line -> {
                    JSONObject change = JSON.parseObject(line);
                    change.keySet().retainAll(List.of("op", "before", "after"));
                    return change;
                })
                .toList();
    }
}
