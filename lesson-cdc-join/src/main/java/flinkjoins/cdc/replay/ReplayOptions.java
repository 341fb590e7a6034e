package flinkjoins.cdc.replay;

import flinkjoins.runner.launch.OptionGroup;
import java.util.List;
import picocli.CommandLine.Option;

/** What to show of a query on recorded changes. */
public final class ReplayOptions extends OptionGroup {
    @Option(names = "--changelog", description = "Print each row that the sink gets, not the table at the end.")
    boolean changelog;

    @Option(names = "--plan", description = "Show Flink's plan on standard error, with each step's kinds of row.")
    boolean plan;

    /** Nothing is generated here, and Flink's own format reads the numbers and times. */
    @Override
    public List<String> displaces() {
        return List.of("--live", "--seed", "--speed", "--duration", "--time-unit", "--date-order", "--decimal");
    }
}
