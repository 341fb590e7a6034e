package flinkjoins.runner.input;

import flinkjoins.runner.launch.OptionGroup;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the second input's rows come from. */
public final class RightOption extends OptionGroup {
    @Option(names = "--right", paramLabel = "INPUT", description = "The right rows, as for --left.")
    @Nullable
    String place;
}
