package flinkjoins.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Makes the SQL mistakes of docs/troubleshooting.md, and checks what Flink then says. */
class TroubleshootingTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TABLE(TUMBLE(TABLE untimed, DESCRIPTOR(ts), INTERVAL '1' SECOND)) | requires the timecol is a time attribute
            timed AS l JOIN untimed FOR SYSTEM_TIME AS OF l.ts AS r ON l.currency = r.currency | no row time attribute can be found
            """)
    void aTimeColumnWithoutAWatermarkIsRefused(String from, String message) {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        tables.executeSql("""
                CREATE TABLE untimed (currency STRING PRIMARY KEY NOT ENFORCED, ts TIMESTAMP(3))
                WITH ('connector' = 'datagen')""");
        tables.executeSql("""
                CREATE TABLE timed (currency STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
                WITH ('connector' = 'datagen')""");

        assertThatThrownBy(() -> tables.explainSql("SELECT * FROM " + from)).hasStackTraceContaining(message);
        assertThat(Path.of("../docs/troubleshooting.md")).content().contains(message);
    }
}
