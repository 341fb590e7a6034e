package flinkjoins.window;

import flinkjoins.common.data.StaffData;
import flinkjoins.common.model.Profile;
import flinkjoins.common.model.Staff;
import flinkjoins.common.model.StaffProfile;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import java.util.function.BiFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void joinsByIdAndNameWithinShifts() {
        check(Exercise::joinWithinShifts);
    }

    static void check(BiFunction<DataStream<Staff>, DataStream<Profile>, DataStream<StaffProfile>> answer) {
        String inputs = Inputs.of("""
                id,name,time
                1,Mei,2023-08-10 10:00:11
                2,Jun,2023-08-10 10:00:12
                3,Lan,2023-08-10 10:00:13
                4,2B,2023-08-10 10:00:14
                5,Wen,2023-08-10 10:00:29
                """, """
                id,name,gender,job,time
                2,JUN,男,same name in capitals,2023-08-10 10:00:15
                3,Hua,女,another name,2023-08-10 10:00:16
                42,B,男,another id,2023-08-10 10:00:17
                6,Mei,女,another Mei,2023-08-10 10:00:18
                1,Mei,女,same shift,2023-08-10 10:00:29
                5,Wen,男,next shift,2023-08-10 10:00:30
                """);

        Run.of(Run.joining(StaffData.STAFF, StaffData.PROFILES, answer, StaffData.AS_JSON), inputs)
                .assertRows("""
                        {"id":"1","name":"Mei","gender":"女","job":"same shift"}
                        {"id":"2","name":"JUN","gender":"男","job":"same name in capitals"}
                        """);
    }
}
