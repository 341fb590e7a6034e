package flinkjoins.multiway;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import java.time.Duration;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** A row of any of the three streams, with its airport. Exactly one of the other fields is set. */
public record Tagged(
        String origin,
        @Nullable Flight flight,
        @Nullable Departure departure,
        @Nullable Weather weather) {

    /** Joins all three streams in one operator, by the key that they have in common. */
    public static DataStream<Trip> join(
            DataStream<Flight> flights, DataStream<Departure> departures, DataStream<Weather> weather) {
        return flights.map(flight -> new Tagged(flight.origin(), flight, null, null))
                .union(departures.map(departure -> new Tagged(departure.origin(), null, departure, null)))
                .union(weather.map(report -> new Tagged(report.origin(), null, null, report)))
                .keyBy(Tagged::origin)
                .process(new JoinAllThree())
                .name("Join all three")
                .uid("join-all-three")
                // A trip has its timer's timestamp, which is up to 16 hours after its flight's.
                .transform("Back to the schedule", Types.POJO(Trip.class), new BackToSchedule(Duration.ofHours(16)));
    }
}
