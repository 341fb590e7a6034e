package flinkjoins.common.data;

import flinkjoins.common.model.Profile;
import flinkjoins.common.model.Staff;
import flinkjoins.common.model.StaffProfile;
import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.rows.Records;
import flinkjoins.runner.input.Generator;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.output.ResultFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** Staff and their profiles. */
public final class StaffData {
    private static final List<String> GENDERS = List.of("男", "女");
    private static final List<String> JOBS = List.of("程序员", "会计", "安全工程师", "人事");

    public static final LessonInput<Staff> STAFF = LessonInput.of(
                    "member of staff",
                    "staff",
                    TypeInformation.of(Staff.class),
                    Columns.of(Staff.class, "id,name,time").reading("id", Cells::code))
            .key(Staff::id)
            .time(Staff::time)
            .label(member -> "staff " + member.id() + " " + member.name())
            .recorded("data/staff/staff.csv")
            .generated(Generator.every(2_000, 0, StaffData::makeStaff))
            .live("socket://127.0.0.1:1111", Duration.ofSeconds(1));

    public static final LessonInput<Profile> PROFILES = LessonInput.of(
                    "profile",
                    "profiles",
                    TypeInformation.of(Profile.class),
                    Columns.of(Profile.class, "id,name,gender,job,time").reading("id", Cells::code))
            .key(Profile::id)
            .time(Profile::time)
            .label(profile -> "profile " + profile.id() + " " + profile.name() + " " + profile.job())
            .recorded("data/staff/profiles.csv")
            .generated(Generator.every(3_000, 500, StaffData::makeProfile))
            .live("socket://127.0.0.1:2222", Duration.ofSeconds(1));

    /** Prints a {@link StaffProfile} as one flat object, and a result of any other type with all its fields. */
    public static final ResultFormat<Object> AS_JSON =
            ResultFormat.of(StaffProfile.class, (result, zone) -> line(result));

    private StaffData() {}

    private static String line(StaffProfile result) {
        return new JsonLine()
                .with("id", result.staff().id())
                .withFieldsOf(result.profile(), "id", "time")
                // Any field that you add to the other two records.
                .withFieldsOf(result.staff(), "id", "name", "time")
                .withFieldsOf(result, "staff", "profile")
                .end();
    }

    private static Staff makeStaff(Random random, Instant time) {
        return Records.of(Staff.class, Map.of("id", id(random), "name", PeopleData.name(random), "time", time));
    }

    private static Profile makeProfile(Random random, Instant time) {
        return Records.of(
                Profile.class,
                Map.of(
                        "id", id(random),
                        "name", PeopleData.name(random),
                        "gender", Generator.pick(random, GENDERS),
                        "job", Generator.pick(random, JOBS),
                        "time", time));
    }

    private static String id(Random random) {
        return Integer.toString(101 + random.nextInt(10));
    }
}
