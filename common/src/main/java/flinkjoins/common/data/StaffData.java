package flinkjoins.common.data;

import flinkjoins.common.model.Profile;
import flinkjoins.common.model.Staff;
import flinkjoins.common.model.StaffProfile;
import flinkjoins.rows.Cells;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;

/** Staff and their profiles. */
public final class StaffData {
    private static final List<String> GENDERS = List.of("男", "女");
    private static final List<String> JOBS = List.of("程序员", "会计", "安全工程师", "人事");

    private static final RowKind<Staff> STAFF = new RowKind<>(
            "member of staff",
            "staff",
            Staff.class,
            Columns.of("id,name,time", row -> new Staff(row.code("id"), row.text("name"), row.time("time"))),
            Generator.every(2_000, 0, (random, time) -> new Staff(id(random), PeopleData.name(random), time)),
            "data/staff/staff.csv",
            "socket://127.0.0.1:1111",
            Duration.ofSeconds(1));

    private static final RowKind<Profile> PROFILES = new RowKind<>(
            "profile",
            "profiles",
            Profile.class,
            Columns.of("id,name,gender,job,time", StaffData::readProfile),
            Generator.every(3_000, 500, StaffData::makeProfile),
            "data/staff/profiles.csv",
            "socket://127.0.0.1:2222",
            Duration.ofSeconds(1));

    public static final Dataset<Staff, Profile, StaffProfile> STAFF_AND_PROFILES =
            new Dataset<>(STAFF, PROFILES, (result, zone) -> line(result));

    private StaffData() {}

    private static Profile readProfile(Cells row) {
        return new Profile(row.code("id"), row.text("name"), row.text("gender"), row.text("job"), row.time("time"));
    }

    private static Profile makeProfile(Random random, Instant time) {
        return new Profile(
                id(random),
                PeopleData.name(random),
                Generator.pick(random, GENDERS),
                Generator.pick(random, JOBS),
                time);
    }

    private static String id(Random random) {
        return Integer.toString(101 + random.nextInt(10));
    }

    private static String line(StaffProfile result) {
        return new JsonLine()
                .with("id", result.staff().id())
                .with("name", result.profile().name())
                .with("gender", result.profile().gender())
                .with("job", result.profile().job())
                .end();
    }
}
