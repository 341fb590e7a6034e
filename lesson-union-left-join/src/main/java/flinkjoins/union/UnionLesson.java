package flinkjoins.union;

import flinkjoins.common.data.PeopleData;
import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.common.options.TumblingOptions;
import flinkjoins.common.run.Lesson;
import flinkjoins.rows.BadInputException;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import picocli.CommandLine.Option;

/** Joins names to ages without coGroup, in two ways: {@link SelfJoin} and {@link TaggedUnion}. */
public final class UnionLesson {

    static final class UnionOptions extends TumblingOptions {
        @Option(names = "--method", paramLabel = "METHOD", description = "self-join (default) or tagged.")
        private String method = "self-join";

        UnionOptions() {
            super(TumblingEventTimeWindows.of(Duration.ofSeconds(10)));
        }
    }

    static final Lesson<Name, Age, Person, UnionOptions> LESSON = Lesson.on(
                    PeopleData.NAMES_AND_AGES, UnionOptions::new)
            .watermarks(WatermarkStrategy::forBoundedOutOfOrderness)
            .join((names, ages, options) -> switch (options.method) {
                case "self-join" -> SelfJoin.joinById(names, ages, options.windows(), options.type());
                case "tagged" -> TaggedUnion.joinById(names, ages, options.windows(), options.type());
                default -> throw new BadInputException("--method must be self-join or tagged");
            });

    public static void main(String[] args) {
        LESSON.main(args);
    }

    private UnionLesson() {}
}
