package flinkjoins.window;

import flinkjoins.common.model.Profile;
import flinkjoins.common.model.Staff;
import flinkjoins.common.model.StaffProfile;
import java.time.Duration;
import java.util.Locale;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

final class Solution {

    public record Badge(String id, String name) {
        static Badge of(String id, String name) {
            return new Badge(id, name.toLowerCase(Locale.ROOT));
        }
    }

    static DataStream<StaffProfile> joinWithinShifts(DataStream<Staff> staff, DataStream<Profile> profiles) {
        return staff.join(profiles)
                .where(member -> Badge.of(member.id(), member.name()))
                .equalTo(profile -> Badge.of(profile.id(), profile.name()))
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(20), Duration.ofSeconds(10)))
                .apply(StaffProfile::of);
    }

    private Solution() {}
}
