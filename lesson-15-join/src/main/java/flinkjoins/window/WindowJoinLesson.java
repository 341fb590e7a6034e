package flinkjoins.window;

import flinkjoins.common.data.StaffData;
import flinkjoins.common.model.Event;
import flinkjoins.common.model.Profile;
import flinkjoins.common.model.Staff;
import flinkjoins.common.model.StaffProfile;
import flinkjoins.common.options.WindowOptions;
import flinkjoins.common.run.Lesson;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** Joins staff to their profiles by id, within windows of time. */
public final class WindowJoinLesson {

    /** Pairs each member of staff with every profile that has the same id and is in the same window. */
    public static DataStream<StaffProfile> joinById(
            DataStream<Staff> staff, DataStream<Profile> profiles, WindowAssigner<Object, TimeWindow> windows) {
        return staff.join(profiles)
                .where(Staff::id)
                .equalTo(Profile::id)
                .window(windows)
                .apply(StaffProfile::new);
    }

    /** The same in processing time, where Flink's usual trigger would lose the windows that are open at the end. */
    public static DataStream<StaffProfile> joinByIdOnTheClock(
            DataStream<Staff> staff, DataStream<Profile> profiles, WindowAssigner<Object, TimeWindow> windows) {
        return staff.join(profiles)
                .where(Staff::id)
                .equalTo(Profile::id)
                .window(windows)
                .trigger(new ClockOrEndOfInput())
                .apply(StaffProfile::new);
    }

    /** Takes event time from the row, and keeps the watermark {@code maxDelay} behind the newest row. */
    static WatermarkStrategy<Event> watermarks(Duration maxDelay) {
        return WatermarkStrategy.<Event>forBoundedOutOfOrderness(maxDelay)
                .withTimestampAssigner((row, previous) -> row.time().toEpochMilli());
    }

    static WindowOptions options() {
        Duration size = Duration.ofSeconds(20);
        return new WindowOptions(TumblingEventTimeWindows.of(size), TumblingProcessingTimeWindows.of(size));
    }

    static final Lesson<Staff, Profile, StaffProfile, WindowOptions> LESSON = Lesson.on(
                    StaffData.STAFF_AND_PROFILES, WindowJoinLesson::options)
            .watermarks(WindowJoinLesson::watermarks)
            .join((staff, profiles, options) -> options.isProcessingTime()
                    ? joinByIdOnTheClock(staff, profiles, options.windows())
                    : joinById(staff, profiles, options.windows()));

    public static void main(String[] args) {
        LESSON.main(args);
    }

    private WindowJoinLesson() {}
}
