package flinkjoins.files;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The two files, the columns that they are joined on, and the format of the results. */
final class FileOptions extends OptionGroup {
    @Option(names = "--left", paramLabel = "FILE", description = "CSV or JSON Lines with any columns; may be gzipped.")
    String left = "";

    @Option(names = "--right", paramLabel = "FILE", description = "The same for the right rows.")
    String right = "";

    @Option(names = "--on", paramLabel = "A,B", description = "The key's columns. Default: all rows share one key.")
    private @Nullable String on;

    @Option(names = "--left-on", paramLabel = "A,B", description = "The left key's columns, if the names differ.")
    private @Nullable String leftOn;

    @Option(names = "--right-on", paramLabel = "A,B", description = "The right key's columns.")
    private @Nullable String rightOn;

    @Option(names = "--left-time", paramLabel = "COLUMN", description = "The left rows' time. Default: time.")
    String leftTime = "time";

    @Option(names = "--right-time", paramLabel = "COLUMN", description = "The right rows' time. Default: time.")
    String rightTime = "time";

    @Option(names = "--format", paramLabel = "FORMAT", description = "jsonl (default) or csv.")
    PairFormat.Kind format = PairFormat.Kind.JSONL;

    @Override
    protected List<String> displaces() {
        return List.of("--left", "--right", "--live", "--seed", "--speed", "--duration", "--check");
    }

    @Override
    protected void check() {
        if (left.isEmpty() || right.isEmpty() || left.startsWith("socket:") || right.startsWith("socket:")) {
            throw new BadInputException("name two files with --left and --right; --help lists the options");
        } else if (on != null && (leftOn != null || rightOn != null)) {
            throw new BadInputException("give either --on, or --left-on and --right-on");
        } else if (leftKey().size() != rightKey().size()) {
            throw new BadInputException("--left-on and --right-on must name equally many columns");
        } else if (Stream.of(leftKey(), rightKey(), List.of(leftTime, rightTime))
                .anyMatch(names -> names.contains(""))) {
            throw new BadInputException("a column's name is empty; write them like --on country,city");
        }
    }

    List<String> leftKey() {
        return columns(on != null ? on : leftOn);
    }

    List<String> rightKey() {
        return columns(on != null ? on : rightOn);
    }

    private static List<String> columns(@Nullable String names) {
        return names == null
                ? List.of()
                : Stream.of(names.split(",", -1)).map(String::strip).toList();
    }
}
