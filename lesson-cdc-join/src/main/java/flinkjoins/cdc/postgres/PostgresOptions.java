package flinkjoins.cdc.postgres;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The live database, the one table to write, and where the job keeps its place. */
public final class PostgresOptions extends OptionGroup {
    @Option(
            names = "--postgres",
            paramLabel = "URL",
            description = "Follow the live tables orders and customers: jdbc:postgresql://HOST:PORT/DATABASE?user=NAME."
                    + " The password may be in the variable PGPASSWORD.")
    String url = "";

    @Option(names = "--into", paramLabel = "TABLE", description = "The table to keep up to date. No other is written.")
    String into = "";

    @Option(names = "--checkpoints", paramLabel = "FOLDER", description = "Where the job saves its state, to resume.")
    Path checkpoints = Path.of("");

    @Override
    protected void check() {
        if (areGiven() && !Stream.of("--postgres", "--into", "--checkpoints").allMatch(this::isGiven)) {
            throw new BadInputException("give --postgres URL, --into TABLE and --checkpoints FOLDER together");
        }
    }
}
