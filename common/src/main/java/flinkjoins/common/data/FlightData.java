package flinkjoins.common.data;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.runner.input.LessonInput;
import java.util.Locale;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** The flights from New York's three airports on 7 to 10 February 2013. The README beside the files has their source. */
public final class FlightData {
    public static final LessonInput<Flight> FLIGHTS = LessonInput.of(
                    "flight",
                    "flights",
                    TypeInformation.of(Flight.class),
                    Columns.of(Flight.class, "id,carrier,number,origin,dest,scheduled")
                            .reading("carrier", FlightData::code)
                            .reading("origin", FlightData::code))
            .key(Flight::id)
            .time(Flight::scheduled)
            .label(flight -> "flight " + flight.carrier() + " " + flight.number() + " from " + flight.origin())
            .recorded("data/flights/flights.csv");

    public static final LessonInput<Departure> DEPARTURES = LessonInput.of(
                    "departure",
                    "departures",
                    TypeInformation.of(Departure.class),
                    Columns.of(Departure.class, "id,origin,departed,reported").reading("origin", FlightData::code))
            .key(Departure::id)
            .time(Departure::departed)
            .arrival(Departure::reported)
            .label(departure -> "departure " + departure.id() + " from " + departure.origin())
            .recorded("data/flights/departures.csv");

    public static final LessonInput<Weather> WEATHER = LessonInput.of(
                    "weather report",
                    "weather reports",
                    TypeInformation.of(Weather.class),
                    Columns.of(Weather.class, "origin,visibility,time").reading("origin", FlightData::code))
            .key(Weather::origin)
            .time(Weather::time)
            .label(weather -> "visibility " + weather.visibility() + " at " + weather.origin())
            .recorded("data/flights/weather.csv");

    private FlightData() {}

    /** Reads the code of an airline or an airport, in either letter case. */
    public static String code(Cells row, String column) {
        return row.key(column).toUpperCase(Locale.ROOT);
    }
}
