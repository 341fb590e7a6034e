package flinkjoins.multiway;

import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Repository;
import flinkjoins.testkit.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExerciseTest {
    private static final String FLIGHTS = """
            id,carrier,number,tailnum,origin,dest,scheduled
            1,EARLY,1,,JFK,BOS,2013-02-08T10:00:00Z
            2,CANCELLED,2,,JFK,BOS,2013-02-08T10:10:00Z
            3,DELAYED,3,,JFK,BOS,2013-02-08T10:20:00Z
            4,ON-TIME,4,,LGA,BOS,2013-02-08T11:00:00Z
            """;
    private static final String DEPARTURES = """
            id,origin,departed,reported
            4,LGA,2013-02-08T11:00:00Z,2013-02-08T11:40:00Z
            3,JFK,2013-02-08T12:30:00Z,2013-02-08T13:10:00Z
            1,JFK,2013-02-08T09:55:00Z,2013-02-08T15:00:00Z
            """;
    private static final String WEATHER = """
            origin,visibility,time
            JFK,9.0,2013-02-08T09:00:00Z
            JFK,6.0,2013-02-08T10:00:00Z
            LGA,2.0,2013-02-08T11:00:00Z
            JFK,0.5,2013-02-08T12:00:00Z
            """;

    @Test
    void eachFlightThatLeftHasTheWeatherInWhichItLeft(@TempDir Path folder) {
        check(Exercise::join, folder);
    }

    static void check(Exercise.Answer answer, Path folder) {
        Expected expected = new Expected(FLIGHTS, DEPARTURES, WEATHER, 10 * Expected.HOUR);
        Path departures = Repository.write(folder.resolve("departures.csv"), DEPARTURES);
        Run.of(args -> Exercise.run(args, answer), Inputs.of(FLIGHTS, WEATHER) + "--departures '" + departures + "'")
                .assertRows(expected.flights.stream()
                        .filter(flight -> expected.delay(flight) != null)
                        .map(flight -> expected.trip(flight, flight.time() + expected.delay(flight)))
                        .toList());
    }
}
