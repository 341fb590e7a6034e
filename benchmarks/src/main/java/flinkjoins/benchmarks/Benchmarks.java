package flinkjoins.benchmarks;

import flinkjoins.benchmarks.Bench.Result;
import flinkjoins.benchmarks.Suite.Comparison;
import flinkjoins.benchmarks.Suite.Lineup;
import flinkjoins.benchmarks.Suite.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. */
@Command(name = "benchmarks/run", description = "Times the library's joins against Flink's own.")
public final class Benchmarks implements Callable<Integer> {

    @Option(names = "--quick", description = "Take medians of 3 runs, not of 5 runs with three times the rows.")
    private boolean quick;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    @Parameters(
            paramLabel = "FILTER",
            description = "Run only what matches one of these: a workload, back end or baseline, or several with"
                    + " commas between them, such as dense,rocksdb.")
    private List<String> filters = new ArrayList<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmarks()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        List<Comparison> comparisons = Suite.comparisons().stream()
                .filter(each -> isWanted(each.setting(), each.rivals().baseline()))
                .toList();
        List<Lineup> lineups = Suite.lineups().stream()
                .filter(each -> isWanted(each.setting(), "none"))
                .toList();
        if (comparisons.isEmpty() && lineups.isEmpty()) {
            System.err.println("Nothing matches " + String.join(" ", filters) + ". docs/performance.md has the names.");
            return CommandLine.ExitCode.USAGE;
        }

        List<Result> results = new ArrayList<>();
        try (Bench bench = new Bench(quick ? 3 : 5)) {
            System.out.print(comparisons.isEmpty() ? "" : Report.COMPARISONS);
            for (Comparison each : comparisons) {
                Result result = bench.compare(new Comparison(scaled(each.setting()), each.rivals()));
                System.out.print(Report.line(result));
                results.add(result);
            }
            System.out.print(lineups.isEmpty() ? "" : "\n" + Report.LINEUPS);
            for (Lineup each : lineups) {
                Lineup lineup = new Lineup(scaled(each.setting()), each.jobs());
                System.out.print(Report.lines(lineup, bench.compare(lineup)));
            }
        }
        Path target = Files.createDirectories(Path.of("target"));
        Files.writeString(target.resolve("results.json"), Report.json(results));
        Files.writeString(target.resolve("performance.svg"), Chart.of(results));
        return CommandLine.ExitCode.OK;
    }

    private boolean isWanted(Setting setting, String baseline) {
        List<String> names = List.of(setting.workload().name(), setting.backend(), baseline);
        return filters.isEmpty()
                || filters.stream().anyMatch(filter -> names.containsAll(Arrays.asList(filter.split(",", -1))));
    }

    private Setting scaled(Setting setting) {
        return quick ? setting : new Setting(setting.workload(), setting.backend(), 3 * setting.rows());
    }
}
