package flinkjoins.cdc;

import static flinkjoins.cdc.CdcJoinLessonTest.run;
import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Repository;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnInputTest {
    private static final Shop SHOP = Shop.recorded();

    @Test
    void kafkaConnectsEnvelopeAndSnapshotRowsAreRead() {
        String customers = SHOP.json("customers")
                .replace("\"op\":\"c\"", "\"op\":\"r\"")
                .replaceAll("(?m)^.+$", "{\"schema\":{},\"payload\":$0}");

        run(Inputs.of(SHOP.json("orders"), customers)).assertRows(SHOP.expected("regular"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id":1,"customer_id":1}                                                          | not a change in Debezium's
            {"op":"c","after":{"id":1,"city":"York"},"source":{"ts_ms":1}}                    | lacks the column customer_id
            {"op":"u","after":{"id":1,"customer_id":1},"source":{"ts_ms":1}}                  | REPLICA IDENTITY FULL
            {"op":"d","before":{"id":1,"customer_id":null,"item":null},"source":{"ts_ms":1}}  | REPLICA IDENTITY FULL
            {"op":"c","after":{"id":"A-1","customer_id":1},"source":{"ts_ms":1}}              | does not fit its column's type
            """)
    void aChangeThatCannotBeAppliedIsRefused(String order, String message) {
        assertThat(run(Inputs.of(order, SHOP.json("customers"))).refusal()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT street FROM customers                   | Column 'street' not found
            SELECT id FROM orders; SELECT id FROM orders   | only CREATE, ALTER and DROP
            CREATE TABLE t (id INT); SELECT id FROM t      | 'connector'
            """)
    void aQueryThatCannotRunIsRefused(String sql, String message, @TempDir Path folder) {
        Path file = Repository.write(folder.resolve("query.sql"), sql);

        assertThat(run("--query '" + file + "'").refusal()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --postgres jdbc:postgresql://127.0.0.1/shop?password=hunter2                                   | together
            --into t --join ttl --postgres jdbc:postgresql://127.0.0.1/s?password=hunter2  | give it only
            --into t --postgres postgresql://ada:hunter2@127.0.0.1/shop                    | write --postgres as
            --into t --postgres jdbc:postgresql://ada:hunter2@127.0.0.1:1/shop             | write --postgres as
            --into t --postgres jdbc:postgresql://127.0.0.1:1/shop?user=a;password=hunter2 | PGPASSWORD
            """)
    void aWrongCommandForPostgresIsRefusedWithoutItsPassword(String arguments, String message) {
        assertThat(run(arguments).refusal()).contains(message).doesNotContain("hunter2");
    }
}
