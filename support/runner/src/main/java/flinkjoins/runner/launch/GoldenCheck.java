package flinkjoins.runner.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.rows.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.util.function.RunnableWithException;

/** {@code --check}: compares a run with the golden file that is packed beside the lesson's classes. */
public final class GoldenCheck {

    private GoldenCheck() {}

    /** Prints the differences, and returns whether there are none. */
    static boolean run(String name, Terminal terminal, RunnableWithException body) throws Exception {
        String file = "golden/" + name + ".jsonl";
        String golden;
        try (InputStream in = GoldenCheck.class.getClassLoader().getResourceAsStream(file)) {
            if (in == null) {
                throw new BadInputException("this program has no " + file + "; leave out --check");
            }
            golden = new String(in.readAllBytes(), UTF_8);
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        OutputStream screen = terminal.out;
        terminal.out = printed;
        body.run();
        terminal.out = screen;
        String diff = diff(golden, printed.toString(UTF_8));
        terminal.print(diff);
        terminal.say("the output " + (diff.isEmpty() ? "matches " : "differs from ") + file);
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
