package flinkjoins.benchmarks;

import flinkjoins.cogroup.CoGroupLesson;
import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.common.rule.JoinType;
import flinkjoins.union.SelfJoin;
import flinkjoins.union.TaggedUnion;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** The lessons' three left joins of names to ages, in windows of ten seconds. */
final class WindowJobs {
    static final Job CO_GROUP = job(CoGroupLesson::joinById);
    static final Job SELF_JOIN = job(SelfJoin::joinById);
    static final Job TAGGED_UNION = job(TaggedUnion::joinById);

    private interface Method {
        DataStream<Person> join(
                DataStream<Name> names,
                DataStream<Age> ages,
                WindowAssigner<Object, TimeWindow> windows,
                JoinType type);
    }

    private WindowJobs() {}

    private static Job job(Method method) {
        return input -> {
            Input.Sides<Name, Age> sides = input.sides(
                    (key, time, number, text) -> new Name(key, text, Instant.ofEpochMilli(time)),
                    TypeInformation.of(Name.class),
                    (key, time, number, text) -> new Age(key, (int) (number % 100), Instant.ofEpochMilli(time)),
                    TypeInformation.of(Age.class));
            Run.sum(
                    method.join(
                            sides.even(),
                            sides.odd(),
                            TumblingEventTimeWindows.of(Duration.ofSeconds(10)),
                            JoinType.LEFT),
                    Person::hashCode);
        };
    }
}
