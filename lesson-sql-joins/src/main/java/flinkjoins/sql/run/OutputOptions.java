package flinkjoins.sql.run;

import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.launch.Launcher;
import flinkjoins.runner.launch.OptionGroup;
import java.time.ZoneId;
import picocli.CommandLine.Option;

/** What to show of a query. */
public final class OutputOptions extends OptionGroup {
    @Option(
            names = "--changelog",
            description = "Feed the query one row at a time, and print each insert and delete, not the final rows.")
    boolean changelog;

    @Option(names = "--plan", description = "Show the query and Flink's plan for it on standard error.")
    boolean plan;

    boolean hasUi() {
        return isGiven("--ui") || Launcher.isOnCluster();
    }

    ZoneId zone() {
        return group(InputOptions.class).zone();
    }
}
