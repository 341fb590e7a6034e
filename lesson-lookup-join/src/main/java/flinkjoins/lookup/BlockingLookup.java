package flinkjoins.lookup;

import flinkjoins.common.model.Flight;
import java.sql.SQLException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.util.IOUtils;

/** The obvious lookup. Its results are right, but the subtask does nothing else while it waits for each answer. */
public final class BlockingLookup extends RichMapFunction<Flight, FlightWithPlane> {
    private static final long serialVersionUID = 1L;

    private final Database database;
    private transient PlaneTable table;

    public BlockingLookup(Database database) {
        this.database = database;
    }

    @Override
    public void open(OpenContext context) {
        table = new PlaneTable(database, 1);
    }

    @Override
    public FlightWithPlane map(Flight flight) throws SQLException {
        Plane plane =
                flight.tailnum() == null ? null : table.find(flight.tailnum()).orElse(null);
        return FlightWithPlane.of(flight, plane);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(table);
    }
}
