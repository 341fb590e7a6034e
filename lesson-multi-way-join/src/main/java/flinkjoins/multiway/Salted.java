package flinkjoins.multiway;

import flinkjoins.common.model.Weather;
import flinkjoins.joins.AsOfJoin;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;

/** The join with the weather, with each airport's work spread over several keys. */
public final class Salted {
    private static final int SALTS = 8;

    /** A weather report for the flights that have this salt. */
    public record Copy(int salt, Weather report) {}

    /** Each flight gets one of its airport's keys, and each weather report is copied to all of them. */
    public static DataStream<Trip> addWeather(DataStream<Outcome> outcomes, DataStream<Weather> weather) {
        DataStream<Copy> copies = weather.flatMap(Salted::copyForEachSalt).returns(Copy.class);
        return AsOfJoin.of(
                        outcomes.keyBy(outcome -> outcome.flight().origin() + "/" + salt(outcome)),
                        copies.keyBy(copy -> copy.report().origin() + "/" + copy.salt()))
                .maxAge(Duration.ofHours(3))
                .leftOuter()
                .apply((outcome, copy) ->
                        Trip.of(outcome.flight(), outcome.departure(), copy == null ? null : copy.report()))
                .name("Add the weather")
                .uid("add-weather-salted");
    }

    /** Never a random number: Flink asks for a row's key more than once, and must always get the same answer. */
    private static int salt(Outcome outcome) {
        return Math.floorMod(outcome.flight().id(), SALTS);
    }

    private static void copyForEachSalt(Weather report, Collector<Copy> out) {
        for (int salt = 0; salt < SALTS; salt++) {
            out.collect(new Copy(salt, report));
        }
    }

    private Salted() {}
}
