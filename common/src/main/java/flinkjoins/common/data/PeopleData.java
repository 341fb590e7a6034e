package flinkjoins.common.data;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** People's names and ages. */
public final class PeopleData {
    private static final List<String> FAMILY_NAMES = List.of("wang", "li", "zhao", "qian", "sun");
    private static final DateTimeFormatter WRITTEN = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private static final RowKind<Name> NAMES = new RowKind<>(
            "name",
            "names",
            Name.class,
            Columns.of("id,name,time", row -> new Name(row.id("id"), row.text("name"), row.time("time"))),
            Generator.every(2_000, 0, (random, time) -> new Name(id(random), name(random), time)),
            "data/people/names.csv",
            "socket://127.0.0.1:9999",
            Duration.ofSeconds(10));

    private static final RowKind<Age> AGES = new RowKind<>(
            "age",
            "ages",
            Age.class,
            Columns.of("id,age,time", row -> new Age(row.id("id"), row.count("age"), row.time("time"))),
            Generator.every(3_000, 500, (random, time) -> new Age(id(random), 10 * random.nextInt(4), time)),
            "data/people/ages.csv",
            "socket://127.0.0.1:9998",
            Duration.ofSeconds(1));

    public static final Dataset<Name, Age, Person> NAMES_AND_AGES = new Dataset<>(NAMES, AGES, PeopleData::line);

    private PeopleData() {}

    static String name(Random random) {
        return Generator.pick(random, FAMILY_NAMES);
    }

    private static long id(Random random) {
        return 1L + random.nextInt(5);
    }

    private static String line(Person person, ZoneId zone) {
        Instant time = person.either().time();
        return new JsonLine()
                .with("age", person.age() == null ? null : person.age().years())
                .with("eventTime", time.toEpochMilli())
                .with("eventTimeStr", WRITTEN.format(LocalDateTime.ofInstant(time, zone)))
                .with("id", person.id())
                .with("name", person.name() == null ? null : person.name().name())
                .end();
    }
}
