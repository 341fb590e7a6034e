package flinkjoins.multiway;

import flinkjoins.common.data.FlightData;
import flinkjoins.common.model.Departure;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.launch.OptionGroup;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The third input, and the watermark delay that it needs. */
final class DeparturesOption extends OptionGroup {
    @Option(
            names = "--departures",
            paramLabel = "INPUT",
            description =
                    "The departures. --left is the flights, and --right the weather. Here --max-delay is 10h by default.")
    private @Nullable String file;

    private LessonInput<Departure> input = FlightData.DEPARTURES.key(Departure::origin);

    @Override
    protected void check() {
        setDefault("--max-delay", Duration.ofHours(10));
        input = input.from(file);
    }

    LessonInput<Departure> input() {
        return input;
    }
}
