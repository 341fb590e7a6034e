package flinkjoins.broadcast;

import flinkjoins.broadcast.AirlineChange.Kind;
import flinkjoins.common.data.FlightData;
import flinkjoins.common.model.Flight;
import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.output.ResultFormat;
import java.time.LocalTime;
import java.time.ZoneId;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** How this lesson's rows are read and printed. */
final class AirlineData {
    static final LessonInput<Flight> FLIGHTS = FlightData.FLIGHTS
            .key(Flight::carrier)
            .label(flight -> "flight " + flight.carrier() + " " + flight.number())
            .recorded("broadcast/flights.csv")
            .bounded();

    static final LessonInput<AirlineChange> AIRLINES = LessonInput.of(
                    "airline change",
                    "airline changes",
                    TypeInformation.of(AirlineChange.class),
                    Columns.of(AirlineChange.class, "kind,carrier,name,time")
                            .reading(
                                    "carrier",
                                    (row, column) -> is(row, Kind.LOADED) ? "" : FlightData.code(row, column))
                            .reading("name", (row, column) -> is(row, Kind.PUT) ? row.key(column) : ""))
            .key(AirlineChange::carrier)
            .time(AirlineChange::time)
            .label(change -> switch (change.kind()) {
                case PUT -> change.carrier() + " is " + change.name();
                case REMOVE -> change.carrier() + " is removed";
                case LOADED -> "the table has loaded";
            })
            .recorded("broadcast/airlines.csv")
            .bounded();

    /** Prints a {@link NamedFlight} as one flat object, and a result of any other type with all its fields. */
    static final ResultFormat<Object> AS_JSON = ResultFormat.of(NamedFlight.class, AirlineData::line);

    private AirlineData() {}

    private static boolean is(Cells row, Kind kind) {
        return row.text("kind").equalsIgnoreCase(kind.name());
    }

    private static String line(NamedFlight named, ZoneId zone) {
        return new JsonLine()
                .with("scheduled", LocalTime.ofInstant(named.flight().scheduled(), zone))
                .with("flight", named.flight().carrier() + " " + named.flight().number())
                .with(
                        "airline",
                        named.airline() == null ? null : named.airline().name())
                // Any field that you add to one of the three records.
                .withFieldsOf(named.flight(), "id", "carrier", "number", "tailnum", "origin", "dest", "scheduled")
                .withFieldsOf(named.airline(), "kind", "carrier", "name", "time")
                .withFieldsOf(named, "flight", "airline")
                .end();
    }
}
