package flinkjoins.window;

import static flinkjoins.common.data.StaffData.AS_JSON;
import static flinkjoins.common.data.StaffData.PROFILES;
import static flinkjoins.common.data.StaffData.STAFF;

import flinkjoins.common.model.Profile;
import flinkjoins.common.model.Staff;
import flinkjoins.common.model.StaffProfile;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /** Joins rows with the same id and the same name, in any case, within shifts from :10 to :30 to :50 and so on. */
    public static DataStream<StaffProfile> joinWithinShifts(DataStream<Staff> staff, DataStream<Profile> profiles) {
        // Your turn: this is still the lesson's join.
        return staff.join(profiles)
                .where(Staff::id)
                .equalTo(Profile::id)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(20)))
                .apply(StaffProfile::of);
    }

    /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        lesson.print(joinWithinShifts(lesson.read(STAFF), lesson.read(PROFILES)), AS_JSON);
        lesson.execute();
    }

    private Exercise() {}
}
