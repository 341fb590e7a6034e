package flinkjoins.common.data;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import flinkjoins.rows.ReadSettings;
import flinkjoins.rows.RowFile;
import flinkjoins.runner.input.LessonInput;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlightDataTest {

    @Test
    void theFilesHaveTheRowsAndTheOrderThatTheirReadmeStates() {
        assertThat(read(FlightData.FLIGHTS))
                .hasSize(3_375)
                .map(Flight::scheduled)
                .isSorted();
        assertThat(read(FlightData.DEPARTURES))
                .hasSize(2_480)
                .map(Departure::reported)
                .isSorted();
        assertThat(read(FlightData.WEATHER)).hasSize(336).map(Weather::time).isSorted();
    }

    @Test
    void aMissingTailNumberIsNull() {
        assertThat(read(FlightData.FLIGHTS))
                .filteredOn(flight -> flight.tailnum() == null)
                .hasSize(337);
    }

    private static <T> List<T> read(LessonInput<T> input) {
        List<T> rows = new ArrayList<>();
        RowFile.onClassPath(input.recorded(), input.columns(), ReadSettings.plain(ZoneOffset.UTC, false))
                .forEach(
                        fault -> {
                            throw fault;
                        },
                        rows::add);
        return rows;
    }
}
