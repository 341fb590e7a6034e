package flinkjoins.union;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.joins.JoinType;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.functions.FlatJoinFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** An outer join from an inner join: a row that is on both sides of a join always meets at least itself. */
public final class SelfJoin {

    /** Gives each name every age with its id in the same ten-second window, or no age if there is none. */
    public static DataStream<Person> joinById(DataStream<Name> names, DataStream<Age> ages) {
        // The windows must tumble, so that a pair falls into the window that it came from.
        TumblingEventTimeWindows windows = TumblingEventTimeWindows.of(Duration.ofSeconds(10));
        DataStream<Person> taggedNames = Tags.ofNames(names);
        DataStream<Person> everyone = taggedNames.union(Tags.ofAges(ages));

        DataStream<Person> pairs = taggedNames
                .join(everyone)
                .where(Person::id)
                .equalTo(Person::id)
                .window(windows)
                .apply(new Meet(JoinType.LEFT));

        return pairs.keyBy(Person::id)
                .window(windows)
                .process(new MatchesOrElseAlone())
                .name("Keep matches, or else rows alone");
    }

    /** A name that meets an age is a match. A row that meets itself is emitted too, in case there is no match. */
    record Meet(JoinType type) implements FlatJoinFunction<Person, Person, Person> {
        @Override
        public void join(Person left, Person right, Collector<Person> out) {
            if (left.name() != null && right.age() != null) {
                out.collect(Person.of(left.name(), right.age()));
            } else if (left.equals(right) && Tags.keeps(type, left)) {
                out.collect(left);
            }
        }
    }

    /** Gets all the meetings of one id in one window. */
    static final class MatchesOrElseAlone extends ProcessWindowFunction<Person, Person, Long, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void process(Long id, Context context, Iterable<Person> pairs, Collector<Person> out) {
            boolean matched = false;
            Map<Person, Integer> selfMeetings = new HashMap<>();
            for (Person pair : pairs) {
                if (pair.name() != null && pair.age() != null) {
                    matched = true;
                    out.collect(pair);
                } else {
                    selfMeetings.merge(pair, 1, Integer::sum);
                }
            }
            if (!matched) {
                // k identical rows cannot tell themselves from each other, so they have met k × k times.
                selfMeetings.forEach((row, meetings) ->
                        Collections.nCopies((int) Math.sqrt(meetings), row).forEach(out::collect));
            }
        }
    }

    private SelfJoin() {}
}
