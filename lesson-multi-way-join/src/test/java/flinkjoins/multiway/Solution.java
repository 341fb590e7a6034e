package flinkjoins.multiway;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import flinkjoins.joins.MatchJoin;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

final class Solution {

    static DataStream<Trip> join(
            DataStream<Flight> flights, DataStream<Departure> departures, DataStream<Weather> weather) {
        DataStream<Outcome> outcomes = MatchJoin.of(departures.keyBy(Departure::id), flights.keyBy(Flight::id))
                .between(Duration.ofHours(-15), Duration.ofHours(1))
                .keepLeftTime()
                .apply((departure, flight) -> Outcome.of(flight, departure));
        return MultiWayLesson.addWeather(outcomes, weather);
    }

    private Solution() {}
}
