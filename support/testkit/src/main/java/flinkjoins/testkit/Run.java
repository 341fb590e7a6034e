package flinkjoins.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.fastjson2.JSON;
import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.launch.GoldenCheck;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.output.ResultFormat;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.streaming.api.datastream.DataStream;

/** What a lesson printed, and its exit code. */
public record Run(int exitCode, String out, String err) {
    private static final String OTHER_ROWS = "The join gave other rows than it should:\n";
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

    static {
        // None of the course's types may fall to Kryo.
        System.setProperty("pipeline.generic-types", "false");
    }

    /** A lesson's {@code main} method. */
    public interface Program {
        void start(String[] args) throws Exception;
    }

    /** A program that only joins two inputs, as an exercise's {@code main} does. */
    public static <L, R> Program joining(
            LessonInput<L> left,
            LessonInput<R> right,
            BiFunction<DataStream<L>, DataStream<R>, ? extends DataStream<?>> join,
            ResultFormat<Object> format) {
        return args -> {
            Lesson lesson = Lesson.start(args);
            lesson.print(join.apply(lesson.read(left), lesson.read(right)), format);
            lesson.execute();
        };
    }

    /** Runs a lesson on real Flink, in this JVM, as if from the repository's root. */
    public static Run of(Program lesson, String arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exitCode =
                Launcher.capture(out, err, () -> lesson.start(words(arguments).toArray(String[]::new)));
        return new Run(
                exitCode, out.toString(UTF_8), err.toString(UTF_8).replace(Repository.ROOT + File.separator, ""));
    }

    /** Splits at spaces outside single quotes, and makes the paths of the repository's files absolute. */
    static List<String> words(String arguments) {
        return WORD.matcher(arguments)
                .results()
                .map(word -> word.group(1) != null ? word.group(1) : word.group())
                .map(word -> word.matches("[\\w-]+/[\\w./-]+\\.\\w+")
                        ? Repository.ROOT.resolve(word).toString()
                        : word)
                .toList();
    }

    /** The results of a run that must have succeeded. */
    public List<String> rows() {
        assertThat(exitCode).as("the exit code after:%n%s", err).isZero();
        return out.lines().toList();
    }

    /** One field of each result, as text. */
    public List<String> column(String field) {
        return rows().stream()
                .map(row -> String.valueOf(JSON.parseObject(row).get(field)))
                .toList();
    }

    /** Fails, and names the missing and extra rows, unless these were the results, in any order. */
    public void assertRows(List<String> expected) {
        String diff = GoldenCheck.diff(sorted(expected), sorted(rows()));
        if (!diff.isEmpty()) {
            throw new AssertionError(OTHER_ROWS + diff);
        }
    }

    /** The same, with one row to a line of the text. */
    public void assertRows(String expected) {
        assertRows(expected.lines().toList());
    }

    private static String sorted(List<String> rows) {
        return rows.stream().sorted().collect(Collectors.joining("\n"));
    }

    /** Fails unless the check of an exercise catches a wrong answer by its rows. */
    public static void assertCaught(Runnable check) {
        assertThatThrownBy(check::run).isInstanceOf(AssertionError.class).hasMessageStartingWith(OTHER_ROWS);
    }

    /** Fails unless an exercise's {@code main} runs on the recorded data, and tells its story. */
    public static void assertExplains(Program exercise) {
        Run run = of(exercise, "--explain");
        assertThat(run.err().lines().filter(line -> line.startsWith("result "))).hasSameSizeAs(run.rows());
        assertThat(run.err()).contains("\narrives ").doesNotContain("note:");
    }

    /** The one message of a run that must have been refused before it printed anything. */
    public String refusal() {
        assertThat(exitCode).as("the exit code after:%n%s", err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1);
        return err.strip();
    }
}
