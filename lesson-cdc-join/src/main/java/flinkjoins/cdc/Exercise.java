package flinkjoins.cdc;

import static flinkjoins.cdc.replay.ChangeEvent.CUSTOMERS;
import static flinkjoins.cdc.replay.ChangeEvent.ORDERS;

import flinkjoins.cdc.replay.Replay;
import flinkjoins.cdc.replay.ReplayOptions;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.SqlScript;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** The exercise at the end of this lesson's README. Write your answer in {@code src/main/resources/sql/exercise.sql}. */
public final class Exercise {

    /** Runs your answer on the recorded changes. It takes --changelog, --plan, --explain, --left and --right. */
    public static void main(String[] args) {
        run(SqlScript.named("exercise"), args);
    }

    static void run(String answer, String[] args) {
        ReplayOptions options = new ReplayOptions();
        Lesson lesson = Lesson.start(args, options);
        StreamTableEnvironment tables = StreamTableEnvironment.create(lesson.environment());
        lesson.stepByStep();
        new Replay(lesson, tables, lesson.read(ORDERS), lesson.read(CUSTOMERS)).print(answer, options);
        lesson.execute();
    }

    private Exercise() {}
}
