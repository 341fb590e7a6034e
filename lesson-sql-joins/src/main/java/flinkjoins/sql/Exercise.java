package flinkjoins.sql;

import static flinkjoins.common.data.OrderData.MORE_ORDERS;
import static flinkjoins.common.data.OrderData.RATES;

import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.SqlScript;
import flinkjoins.sql.run.OutputOptions;
import flinkjoins.sql.run.SqlRunner;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** The exercise at the end of this lesson's README. Write your answer in {@code src/main/resources/sql/exercise.sql}. */
public final class Exercise {

    /** Runs your answer. It takes --plan, --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        run(SqlScript.named("exercise"), args);
    }

    static void run(String answer, String[] args) {
        OutputOptions options = new OutputOptions();
        Lesson lesson = Lesson.start(args, options);
        StreamTableEnvironment tables = StreamTableEnvironment.create(lesson.environment());
        SqlRunner runner = new SqlRunner(lesson, options, tables, lesson.read(MORE_ORDERS), lesson.read(RATES));
        // toDataStream refuses a query that may retract a row.
        runner.print(answer, SqlJoinsLesson::join, tables::toDataStream);
        lesson.execute();
    }

    private Exercise() {}
}
