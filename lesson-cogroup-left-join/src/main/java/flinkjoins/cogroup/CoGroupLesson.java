package flinkjoins.cogroup;

import static flinkjoins.common.data.PeopleData.AGES;
import static flinkjoins.common.data.PeopleData.AS_JSON;
import static flinkjoins.common.data.PeopleData.NAMES;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.joins.JoinType;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;

/** Joins names to ages by id, and keeps the rows that find no partner. */
public final class CoGroupLesson {

    public static void main(String[] args) {
        // The environment: a small Flink inside this JVM.
        Variants variants = new Variants();
        Lesson lesson = Lesson.start(args, variants);

        // Two sources, each with its own timestamps and watermarks.
        DataStream<Name> names = lesson.read(
                NAMES,
                WatermarkStrategy.<Name>forBoundedOutOfOrderness(lesson.maxDelay(NAMES))
                        .withTimestampAssigner((name, previous) -> name.time().toEpochMilli()));
        DataStream<Age> ages = lesson.read(
                AGES,
                WatermarkStrategy.<Age>forBoundedOutOfOrderness(lesson.maxDelay(AGES))
                        .withTimestampAssigner((age, previous) -> age.time().toEpochMilli()));

        // The join. Options such as --type choose a variant of it.
        DataStream<?> results = variants.areGiven() ? variants.join(names, ages) : joinById(names, ages);

        // The sink, which prints each result.
        lesson.print(results, AS_JSON);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    /** Gives each name every age with its id in the same ten-second window, or no age if there is none. */
    public static DataStream<Person> joinById(DataStream<Name> names, DataStream<Age> ages) {
        return names.coGroup(ages)
                .where(Name::id)
                .equalTo(Age::id)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .apply(new PairUp(JoinType.LEFT));
    }

    /** Flink calls this once for each id and window, with all its rows. One of the sides may be empty. */
    record PairUp(JoinType type) implements CoGroupFunction<Name, Age, Person> {
        @Override
        public void coGroup(Iterable<Name> names, Iterable<Age> ages, Collector<Person> out) {
            for (Name name : names) {
                for (Age age : ages) {
                    out.collect(Person.of(name, age));
                }
            }
            if (type.keepsLeft() && !ages.iterator().hasNext()) {
                names.forEach(name -> out.collect(Person.of(name, null)));
            }
            if (type.keepsRight() && !names.iterator().hasNext()) {
                ages.forEach(age -> out.collect(Person.of(null, age)));
            }
        }
    }

    private CoGroupLesson() {}
}
