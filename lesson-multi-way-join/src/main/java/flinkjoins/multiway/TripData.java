package flinkjoins.multiway;

import flinkjoins.common.data.FlightData;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import flinkjoins.rows.JsonLine;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.output.ResultFormat;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** How this lesson's rows are explained and printed. */
final class TripData {
    /** An explanation follows all three inputs by airport. */
    static final LessonInput<Flight> FLIGHTS = FlightData.FLIGHTS.key(Flight::origin);

    private static final ResultFormat<Object> TRIPS = ResultFormat.of(Trip.class, TripData::line);

    /** Prints a {@link Trip} as one flat object, a line from SQL as it is, and any other result with all its fields. */
    static final ResultFormat<Object> AS_JSON =
            (result, zone) -> result instanceof String line ? line : TRIPS.line(result, zone);

    private TripData() {}

    private static String line(Trip trip, ZoneId zone) {
        Weather weather = trip.weather();
        return new JsonLine()
                .with("flight", trip.flight().carrier() + " " + trip.flight().number())
                .with("scheduled", LocalDateTime.ofInstant(trip.flight().scheduled(), zone))
                .with("delay", trip.delay())
                .with("weather", weather == null ? null : LocalDateTime.ofInstant(weather.time(), zone))
                .with("visibility", weather == null ? null : weather.visibility())
                // Any field that you add to one of the four records.
                .withFieldsOf(trip.flight(), "id", "carrier", "number", "tailnum", "origin", "dest", "scheduled")
                .withFieldsOf(trip.departure(), "id", "origin", "departed", "reported")
                .withFieldsOf(weather, "origin", "visibility", "time")
                .withFieldsOf(trip, "flight", "departure", "weather")
                .end();
    }
}
