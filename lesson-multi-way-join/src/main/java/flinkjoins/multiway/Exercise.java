package flinkjoins.multiway;

import static flinkjoins.common.data.FlightData.WEATHER;
import static flinkjoins.multiway.TripData.FLIGHTS;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import flinkjoins.joins.MatchJoin;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The exercise at the end of this lesson's README: the weather in which each flight really left. */
public final class Exercise {

    /** The job to write. */
    interface Answer {
        DataStream<Trip> join(
                DataStream<Flight> flights, DataStream<Departure> departures, DataStream<Weather> weather);
    }

    static DataStream<Trip> join(
            DataStream<Flight> flights, DataStream<Departure> departures, DataStream<Weather> weather) {
        // Your turn: leave the cancelled flights out, and give the others the weather at the time when they left.
        DataStream<Outcome> outcomes = MatchJoin.of(flights.keyBy(Flight::id), departures.keyBy(Departure::id))
                .between(Duration.ofHours(-1), Duration.ofHours(15))
                .leftOuter()
                .keepLeftTime()
                .apply((flight, departure) -> Outcome.of(flight, departure));
        return MultiWayLesson.addWeather(outcomes, weather);
    }

    /** Runs your answer. It takes --explain, --left, --right, --departures and the other options of every lesson. */
    public static void main(String[] args) {
        run(args, Exercise::join);
    }

    static void run(String[] args, Answer answer) {
        DeparturesOption departures = new DeparturesOption();
        Lesson lesson = Lesson.start(args, departures);
        DataStream<Flight> flights = lesson.read(FLIGHTS);
        DataStream<Weather> weather = lesson.read(WEATHER);
        DataStream<Trip> trips = answer.join(flights, lesson.read(departures.input()), weather);
        lesson.print(trips, TripData.AS_JSON);
        lesson.explainBy(TripRule.behind(trips));
        lesson.execute();
    }

    private Exercise() {}
}
