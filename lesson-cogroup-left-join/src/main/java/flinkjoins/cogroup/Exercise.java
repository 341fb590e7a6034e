package flinkjoins.cogroup;

import static flinkjoins.common.data.PeopleData.AGES;
import static flinkjoins.common.data.PeopleData.AS_JSON;
import static flinkjoins.common.data.PeopleData.NAMES;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.runner.Lesson;
import java.time.Duration;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;

/** The exercise at the end of this lesson's README: emits the names that have no adult age in their window. */
public record Exercise() implements CoGroupFunction<Name, Age, Person> {

    @Override
    public void coGroup(Iterable<Name> names, Iterable<Age> ages, Collector<Person> out) {
        // Your turn: this emits every name.
        names.forEach(name -> out.collect(Person.of(name, null)));
    }

    static DataStream<Person> join(
            DataStream<Name> names, DataStream<Age> ages, CoGroupFunction<Name, Age, Person> answer) {
        return names.coGroup(ages)
                .where(Name::id)
                .equalTo(Age::id)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .apply(answer, Types.POJO(Person.class));
    }

    /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        lesson.print(join(lesson.read(NAMES), lesson.read(AGES), new Exercise()), AS_JSON);
        lesson.execute();
    }
}
