package flinkjoins.cogroup;

import flinkjoins.common.data.PeopleData;
import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.common.options.OuterWindowOptions;
import flinkjoins.common.rule.JoinType;
import flinkjoins.common.run.Lesson;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Joins names to ages by id, and keeps the rows that find no partner. */
public final class CoGroupLesson {

    public static DataStream<Person> joinById(
            DataStream<Name> names, DataStream<Age> ages, WindowAssigner<Object, TimeWindow> windows, JoinType type) {
        return names.coGroup(ages)
                .where(Name::id)
                .equalTo(Age::id)
                .window(windows)
                .apply(new PairUp(type));
    }

    /** Flink calls this once for each id and window, with all its rows. One of the sides may be empty. */
    record PairUp(JoinType type) implements CoGroupFunction<Name, Age, Person> {
        @Override
        public void coGroup(Iterable<Name> names, Iterable<Age> ages, Collector<Person> out) {
            for (Name name : names) {
                for (Age age : ages) {
                    out.collect(new Person(name, age));
                }
            }
            if (type.keepsLeft() && !ages.iterator().hasNext()) {
                names.forEach(name -> out.collect(new Person(name, null)));
            }
            if (type.keepsRight() && !names.iterator().hasNext()) {
                ages.forEach(age -> out.collect(new Person(null, age)));
            }
        }
    }

    static OuterWindowOptions options() {
        return new OuterWindowOptions(TumblingEventTimeWindows.of(Duration.ofSeconds(10)));
    }

    static final Lesson<Name, Age, Person, OuterWindowOptions> LESSON = Lesson.on(
                    PeopleData.NAMES_AND_AGES, CoGroupLesson::options)
            .watermarks(WatermarkStrategy::forBoundedOutOfOrderness)
            .join((names, ages, options) -> joinById(names, ages, options.windows(), options.type()));

    public static void main(String[] args) {
        LESSON.main(args);
    }

    private CoGroupLesson() {}
}
