package flinkjoins.benchmarks;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.alibaba.fastjson2.JSON;
import flinkjoins.benchmarks.Comparison.Contender;
import flinkjoins.benchmarks.Figures.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line. It starts a JVM for each run, and each of those adds a line to the results file. */
@Command(name = "benchmarks/run", showDefaultValues = true, sortOptions = false)
public final class Benchmarks implements Callable<Integer> {
    @Option(names = "--comparison", split = ",", description = "Which joins to compare.")
    List<String> comparisons = Comparison.ALL.stream().map(Comparison::name).toList();

    @Option(names = "--shape", split = ",", description = "Shapes to run in place of each comparison's own.")
    List<String> shapes = List.of();

    @Option(names = "--backend", split = ",", description = "Which state backends to run on.")
    List<String> backends = List.of("rocksdb", "hashmap");

    @Option(names = "--contender", split = ",", description = "Any of rival, library, and none for no join at all.")
    List<Contender> contenders = List.of(Contender.RIVAL, Contender.LIBRARY);

    @Option(names = "--scale", description = "Multiplies the rows held.")
    double scale = 1;

    @Option(names = "--seconds", description = "The least time of a run.")
    double seconds = 11;

    @Option(names = "--rounds", description = "How often to run everything. Each side's median run counts.")
    int rounds = 1;

    @Option(names = "--limit", description = "The seconds after which a rival is cut short.")
    double limit = 75;

    @Option(names = "--library-limit", description = "The same for the library.")
    double libraryLimit = 90;

    @Option(names = "--jvm", description = "A flag for each run's JVM, as in --jvm=-Xmx8g. May be repeated.")
    List<String> jvmFlags = List.of();

    @Option(names = "--results", description = "The file that runs are added to. The chart is written beside it.")
    Path results = Path.of("benchmarks/target/results.jsonl");

    @Option(names = "--report", description = "Run nothing; only print the tables and draw the chart.")
    boolean reportOnly;

    @Option(names = "--help", usageHelp = true, description = "Print this.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    System.err.println(failure);
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Files.createDirectories(results.toAbsolutePath().getParent());
        int status = 0;
        for (int round = 0; round < rounds && !reportOnly; round++) {
            for (Cell cell : cells()) {
                for (Contender contender : contenders) {
                    System.err.printf("%s %s %s %s: ", cell.comparison(), cell.shape(), cell.backend(), contender);
                    status |= fork(cell, contender, round);
                }
            }
        }
        List<Figures> runs = Files.readAllLines(results).stream()
                .map(line -> JSON.parseObject(line, Figures.class))
                .toList();
        Report report = new Report(runs);
        System.out.print(report.tables());
        Files.writeString(results.resolveSibling("performance.svg"), report.chart());
        return status;
    }

    private List<Cell> cells() {
        List<Cell> cells = new ArrayList<>();
        for (Comparison comparison : comparisons.stream().map(Comparison::named).toList()) {
            for (String backend : backends) {
                List<String> own = backend.equals("hashmap") ? comparison.heapShapes() : comparison.shapes();
                for (String shape : shapes.isEmpty() ? own : shapes) {
                    cells.add(new Cell(
                            comparison.name(), Shape.named(shape, scale).name(), backend, scale));
                }
            }
        }
        return cells;
    }

    private int fork(Cell cell, Contender contender, int round) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // A TaskManager's heap has a fixed size, and in a long job all of it has been used before.
                "-Xms2g",
                "-Xmx2g",
                "-XX:+AlwaysPreTouch",
                // Flink's default. On a small machine the JVM would choose another collector.
                "-XX:+UseG1GC",
                // Flink calls all chained operators from one place, so the JIT seldom inlines one into the join. With
                // only two of them, chance decides that, and makes a run with many results up to a sixth faster.
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=dontinline," + Meter.class.getName() + "::processElement",
                "-XX:+ExitOnOutOfMemoryError",
                "--sun-misc-unsafe-memory-access=allow",
                "--enable-native-access=ALL-UNNAMED",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error"));
        command.addAll(jvmFlags);
        Task task = new Task(cell, contender, seconds, contender == Contender.RIVAL ? limit : libraryLimit, round);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Task.class.getName()));
        command.addAll(List.of(JSON.toJSONString(task), results.toString()));
        return new ProcessBuilder(command).inheritIO().start().waitFor();
    }

    /** What one JVM is to run. */
    public record Task(Cell cell, Contender contender, double seconds, double limit, int round) {
        public static void main(String[] args) throws Exception {
            Task task = JSON.parseObject(args[0], Task.class);
            Run run = new Run(task.seconds, task.limit, Duration.ofSeconds(5), task.round);
            Figures figures = run.measure(task.cell, task.contender);
            Files.writeString(Path.of(args[1]), JSON.toJSONString(figures) + "\n", CREATE, APPEND);
            System.err.println(Report.line(figures));
        }
    }
}
