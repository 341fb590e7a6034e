package flinkjoins.common.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** {@code --check}: compares a run with the golden file that is packed beside the lesson's classes. */
public final class Check {

    /** Runs the lesson on the given terminal. */
    public interface Run {
        void on(Terminal terminal) throws Exception;
    }

    private Check() {}

    /** Prints the differences, and returns whether there are none. */
    public static boolean run(ClassLoader lesson, String name, Terminal terminal, Run run) throws Exception {
        String file = "golden/" + name + ".jsonl";
        String golden;
        try (InputStream in = requireNonNull(lesson.getResourceAsStream(file), file)) {
            golden = new String(in.readAllBytes(), UTF_8);
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Terminal checked = terminal.printingTo(printed);
        run.on(checked);
        String diff = diff(golden, printed.toString(UTF_8));
        terminal.print(diff);
        terminal.say("the output " + (diff.isEmpty() ? "matches " : "differs from ") + file);
        terminal.summarize(checked.summary());
        return diff.isEmpty();
    }

    /** The rows that are missing and the rows that are extra, a line each; empty if the two are the same bytes. */
    public static String diff(String expected, String actual) {
        List<String> extra = new ArrayList<>(actual.lines().toList());
        StringBuilder diff = new StringBuilder();
        for (String row : expected.lines().toList()) {
            if (!extra.remove(row)) {
                diff.append("- missing ").append(row).append('\n');
            }
        }
        extra.forEach(row -> diff.append("+ extra   ").append(row).append('\n'));
        return diff.isEmpty() && !expected.equals(actual) ? "the same rows, in another order\n" : diff.toString();
    }
}
