package flinkjoins.common.data;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.rows.Columns;
import flinkjoins.rows.JsonLine;
import flinkjoins.rows.Records;
import flinkjoins.runner.input.Generator;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.output.ResultFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** People's names and ages. */
public final class PeopleData {
    private static final List<String> FAMILY_NAMES = List.of("wang", "li", "zhao", "qian", "sun");
    private static final DateTimeFormatter WRITTEN = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    public static final LessonInput<Name> NAMES = LessonInput.of(
                    "name", "names", TypeInformation.of(Name.class), Columns.of(Name.class, "id,name,time"))
            .key(Name::id)
            .time(Name::time)
            .label(name -> "name " + name.name() + " (id " + name.id() + ")")
            .recorded("data/people/names.csv")
            .generated(Generator.every(2_000, 0, PeopleData::makeName))
            .live("socket://127.0.0.1:9999", Duration.ofSeconds(10));

    public static final LessonInput<Age> AGES = LessonInput.of(
                    "age", "ages", TypeInformation.of(Age.class), Columns.of(Age.class, "id,age=years,time"))
            .key(Age::id)
            .time(Age::time)
            .label(age -> "age " + age.years() + " (id " + age.id() + ")")
            .recorded("data/people/ages.csv")
            .generated(Generator.every(3_000, 500, PeopleData::makeAge))
            .live("socket://127.0.0.1:9998", Duration.ofSeconds(1));

    /** Prints a {@link Person} as one flat object, and a result of any other type with all its fields. */
    public static final ResultFormat<Object> AS_JSON = ResultFormat.of(
            Person.class, (person, zone) -> fieldsOf(person, zone).end());

    private PeopleData() {}

    /** A person's line, to which more fields may be added. */
    public static JsonLine fieldsOf(Person person, ZoneId zone) {
        return new JsonLine()
                .with("age", person.age() == null ? null : person.age().years())
                .with("eventTime", person.time().toEpochMilli())
                .with("eventTimeStr", WRITTEN.format(LocalDateTime.ofInstant(person.time(), zone)))
                .with("id", person.id())
                .with("name", person.name() == null ? null : person.name().name())
                // Any field that you add to one of the three records.
                .withFieldsOf(person.name(), "id", "name", "time")
                .withFieldsOf(person.age(), "id", "years", "time")
                .withFieldsOf(person, "name", "age");
    }

    private static Name makeName(Random random, Instant time) {
        return Records.of(Name.class, Map.of("id", id(random), "name", name(random), "time", time));
    }

    private static Age makeAge(Random random, Instant time) {
        return Records.of(Age.class, Map.of("id", id(random), "years", 10 * random.nextInt(4), "time", time));
    }

    static String name(Random random) {
        return Generator.pick(random, FAMILY_NAMES);
    }

    private static long id(Random random) {
        return 1L + random.nextInt(5);
    }
}
