package flinkjoins.multiway;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import flinkjoins.runner.input.SqlScript;
import java.time.ZoneOffset;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** The three streams through two regular joins in SQL, which the planner may merge into one operator. */
public record SqlJoin(StreamTableEnvironment tables, boolean merges) {

    /** Makes a table of each stream, with a column for each field, and runs {@code multi-join.sql} on them. */
    public Table join(DataStream<Flight> flights, DataStream<Departure> departures, DataStream<Weather> weather) {
        tables.getConfig().set("table.optimizer.multi-join.enabled", Boolean.toString(merges));
        // FLOOR goes by this zone's hours.
        tables.getConfig().setLocalTimeZone(ZoneOffset.UTC);
        tables.createTemporaryView("flights", flights);
        tables.createTemporaryView("departures", departures);
        tables.createTemporaryView("weather", weather);
        return tables.sqlQuery(SqlScript.named("multi-join"));
    }
}
