package flinkjoins.multiway;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;

class BackToScheduleTest {
    @Test
    void subtaskWithoutTripsStillPassesWatermarksOn() throws Exception {
        try (var harness = new OneInputStreamOperatorTestHarness<>(new BackToSchedule(Duration.ofMillis(10)))) {
            harness.open();
            harness.processWatermark(100);
            harness.processWatermark(Long.MAX_VALUE);

            assertThat(harness.getOutput()).containsExactly(new Watermark(90), Watermark.MAX_WATERMARK);
        }
    }
}
