package flinkjoins.union;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** The self-join with the shortcut that is often published. It is wrong, and is kept to show that. */
final class ParityJoin {

    static DataStream<Person> joinById(DataStream<Name> names, DataStream<Age> ages) {
        TumblingEventTimeWindows windows = TumblingEventTimeWindows.of(Duration.ofSeconds(10));
        DataStream<Person> taggedNames = Tags.ofNames(names);
        return taggedNames
                .join(taggedNames.union(Tags.ofAges(ages)))
                .where(Person::id)
                .equalTo(Person::id)
                .window(windows)
                .apply((left, right) -> Person.of(left.name(), right.age()))
                .keyBy(Person::id)
                .window(windows)
                .process(new ByParity());
    }

    private static final class ByParity extends ProcessWindowFunction<Person, Person, Long, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void process(Long id, Context context, Iterable<Person> group, Collector<Person> out) {
            List<Person> pairs = new ArrayList<>();
            group.forEach(pairs::add);
            // An even count is taken to mean "itself and an age", and an odd one "only itself".
            boolean matched = pairs.size() % 2 == 0;
            pairs.stream()
                    .filter(pair -> (pair.age() != null) == matched)
                    .findFirst()
                    .ifPresent(out::collect);
        }
    }

    private ParityJoin() {}
}
