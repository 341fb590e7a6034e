package flinkjoins.lookup.setup;

import static java.util.Objects.requireNonNullElse;

import flinkjoins.common.data.FlightData;
import flinkjoins.common.model.Flight;
import flinkjoins.lookup.FlightWithPlane;
import flinkjoins.lookup.Plane;
import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.output.ResultFormat;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/** How this lesson's rows are read and printed. */
public final class LookupData {
    /** The key of a flight without a tail number. No plane has it, since tail numbers are read in upper case. */
    static final String NO_KEY = "(none)";

    @SuppressWarnings("NullAway") // A parser may give null for a field that is nullable.
    public static final LessonInput<Flight> FLIGHTS = LessonInput.of(
                    "flight",
                    "flights",
                    TypeInformation.of(Flight.class),
                    Columns.of(Flight.class, "id,carrier,number,tailnum,origin,dest,scheduled")
                            .reading("carrier", FlightData::code)
                            .reading("tailnum", LookupData::tailnum))
            .key(LookupData::keyOf)
            .time(Flight::scheduled)
            .label(flight ->
                    "flight " + nameOf(flight) + " (" + requireNonNullElse(flight.tailnum(), "no tail number") + ")")
            .recorded("data/lookup/flights.csv");

    /** What is written to the built-in database. Of the rows with one tail number, each replaces the one before. */
    public static final LessonInput<Plane> PLANES = LessonInput.of(
                    "plane",
                    "planes",
                    TypeInformation.of(Plane.class),
                    Columns.of(Plane.class, "tailnum").reading("tailnum", FlightData::code))
            .key(Plane::tailnum)
            .time(plane -> requireNonNullElse(plane.updated(), Instant.EPOCH))
            .label(plane -> "plane " + plane.tailnum() + " with " + plane.seats() + " seats")
            .recorded("data/lookup/planes.csv");

    public static final ResultFormat<Object> AS_JSON = ResultFormat.of(
            FlightWithPlane.class,
            (result, zone) -> new JsonLine()
                    .with("flight", nameOf(result.flight()))
                    .withFieldsOf(result.flight(), "id", "carrier", "number", "origin", "dest")
                    .withFieldsOf(result, "flight", "plane")
                    .withFieldsOf(result.plane(), "tailnum")
                    .end());

    private LookupData() {}

    static String keyOf(Flight flight) {
        return requireNonNullElse(flight.tailnum(), NO_KEY);
    }

    private static String nameOf(Flight flight) {
        return flight.carrier() + " " + flight.number();
    }

    private static @Nullable String tailnum(Cells row, String column) {
        return row.has(column) ? FlightData.code(row, column) : null;
    }
}
