package flinkjoins.union;

import static flinkjoins.common.data.PeopleData.AGES;
import static flinkjoins.common.data.PeopleData.AS_JSON;
import static flinkjoins.common.data.PeopleData.NAMES;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** The exercise at the end of this lesson's README. */
public final class Exercise {

    /** Takes one id's tagged rows in one window, in the order of their arrival, and pairs them off in order of time. */
    public static List<Person> pairOff(Iterable<Person> rows) {
        // Your turn: this pairs nothing.
        List<Person> results = new ArrayList<>();
        rows.forEach(results::add);
        return results;
    }

    static DataStream<Person> join(
            DataStream<Name> names, DataStream<Age> ages, MapFunction<Iterable<Person>, List<Person>> answer) {
        return Tags.ofNames(names)
                .union(Tags.ofAges(ages))
                .keyBy(Person::id)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .apply((id, window, rows, out) -> answer.map(rows).forEach(out::collect), Types.POJO(Person.class));
    }

    /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        lesson.print(join(lesson.read(NAMES), lesson.read(AGES), Exercise::pairOff), AS_JSON);
        lesson.execute();
    }

    private Exercise() {}
}
