package flinkjoins.union;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.joins.JoinType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** An outer join from one union, one keyBy and one window. */
public final class TaggedUnion {

    /** Gives each name every age with its id in the same ten-second window, or no age if there is none. */
    public static DataStream<Person> joinById(DataStream<Name> names, DataStream<Age> ages) {
        return Tags.ofNames(names)
                .union(Tags.ofAges(ages))
                .keyBy(Person::id)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .process(new SplitAndPair(JoinType.LEFT))
                .name("Pair names and ages");
    }

    /** Flink calls this once for each id and window, with its names and ages mixed. */
    static final class SplitAndPair extends ProcessWindowFunction<Person, Person, Long, TimeWindow> {
        private static final long serialVersionUID = 1L;

        private final JoinType type;

        SplitAndPair(JoinType type) {
            this.type = type;
        }

        @Override
        public void process(Long id, Context context, Iterable<Person> rows, Collector<Person> out) {
            List<Person> names = new ArrayList<>();
            List<Person> ages = new ArrayList<>();
            rows.forEach(row -> (row.name() != null ? names : ages).add(row));

            for (Person row : rows) {
                if ((names.isEmpty() || ages.isEmpty()) && Tags.keeps(type, row)) {
                    out.collect(row);
                }
            }
            for (Person name : names) {
                ages.forEach(age -> out.collect(Person.of(name.name(), age.age())));
            }
        }
    }

    private TaggedUnion() {}
}
