package flinkjoins.window;

import static flinkjoins.common.data.StaffData.AS_JSON;
import static flinkjoins.common.data.StaffData.PROFILES;
import static flinkjoins.common.data.StaffData.STAFF;

import flinkjoins.common.model.Profile;
import flinkjoins.common.model.Staff;
import flinkjoins.common.model.StaffProfile;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** Joins staff to their profiles by id, within windows of time. */
public final class WindowJoinLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM.
        Variants variants = new Variants();
        Lesson lesson = Lesson.start(args, variants);

        // Two sources, each with its own timestamps and watermarks.
        DataStream<Staff> staff = lesson.read(
                STAFF,
                WatermarkStrategy.<Staff>forBoundedOutOfOrderness(lesson.maxDelay(STAFF))
                        .withTimestampAssigner(
                                (member, previous) -> member.time().toEpochMilli()));
        DataStream<Profile> profiles = lesson.read(
                PROFILES,
                WatermarkStrategy.<Profile>forBoundedOutOfOrderness(lesson.maxDelay(PROFILES))
                        .withTimestampAssigner(
                                (profile, previous) -> profile.time().toEpochMilli()));

        // The join. Options such as --window choose a variant of it.
        DataStream<?> results = variants.areGiven() ? variants.join(staff, profiles) : joinById(staff, profiles);

        // The sink, which prints each result.
        lesson.print(results, AS_JSON);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Pairs each member of staff with every profile that has the same id and is in the same 20-second window. */
    public static DataStream<StaffProfile> joinById(DataStream<Staff> staff, DataStream<Profile> profiles) {
        return staff.join(profiles)
                .where(Staff::id)
                .equalTo(Profile::id)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(20)))
                .apply((member, profile) -> StaffProfile.of(member, profile));
    }

    private WindowJoinLesson() {}
}
