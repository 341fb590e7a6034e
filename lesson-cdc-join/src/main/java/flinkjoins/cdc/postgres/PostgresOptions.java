package flinkjoins.cdc.postgres;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The live database, and the one table to write. */
public final class PostgresOptions extends OptionGroup {
    @Option(
            names = "--postgres",
            paramLabel = "URL",
            description = "Follow the live tables orders and customers: jdbc:postgresql://HOST:PORT/DATABASE?user=NAME."
                    + " The password may be in the variable PGPASSWORD.")
    String url = "";

    @Option(names = "--into", paramLabel = "TABLE", description = "The table to keep up to date. No other is written.")
    String into = "";

    @Override
    protected void check() {
        if (areGiven() && !Stream.of("--postgres", "--into").allMatch(this::isGiven)) {
            throw new BadInputException("give --postgres URL and --into TABLE together");
        }
    }
}
