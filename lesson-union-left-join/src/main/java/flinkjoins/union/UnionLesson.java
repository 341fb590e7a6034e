package flinkjoins.union;

import static flinkjoins.common.data.PeopleData.AGES;
import static flinkjoins.common.data.PeopleData.AS_JSON;
import static flinkjoins.common.data.PeopleData.NAMES;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.runner.Lesson;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Joins names to ages without coGroup, in two ways: {@link SelfJoin} and {@link TaggedUnion}. */
public final class UnionLesson {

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

        // The join. Options such as --method choose a variant of it.
        DataStream<?> results = variants.areGiven() ? variants.join(names, ages) : SelfJoin.joinById(names, ages);

        // The sink, which prints each result.
        lesson.print(results, AS_JSON);

        // So far the job has only been described. This runs it.
        lesson.execute();
    }

    private UnionLesson() {}
}
