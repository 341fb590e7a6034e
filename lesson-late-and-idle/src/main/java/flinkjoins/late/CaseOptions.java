package flinkjoins.late;

import flinkjoins.common.data.Dataset;
import flinkjoins.common.options.Options;
import flinkjoins.common.rule.Rule;
import flinkjoins.rows.BadInputException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** Chooses a case, and its broken job or one of its cures. */
@Command(defaultValueProvider = CaseOptions.Defaults.class)
final class CaseOptions extends Options {
    private static final String FIRST = "quiet";

    private final List<Case> cases;

    @Option(
            names = "--case",
            paramLabel = "NAME",
            description = "The fault to show: quiet (default), both-quiet, wakes-up, late-window, late-interval, stuck,"
                    + " future, seconds or day. In this lesson --max-delay is 2s by default, and day's --zone +08:00.")
    private String name = FIRST;

    @Option(names = "--cure", paramLabel = "NAME", description = "The cure to try. The walkthrough names each case's.")
    private @Nullable String cure;

    CaseOptions(List<Case> cases) {
        this.cases = cases;
    }

    Dataset<Booking, Payment, Outcome> script() {
        return Scripts.named(chosen().name());
    }

    Job job() {
        Case chosen = chosen();
        Job job = cure == null ? chosen.job() : chosen.cures().get(cure);
        if (job == null) {
            throw new BadInputException("--case " + name + " has no such cure; choose from "
                    + String.join(", ", chosen.cures().keySet()));
        }
        return job;
    }

    private Case chosen() {
        return cases.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("there is no such --case; choose from "
                        + cases.stream().map(Case::name).collect(Collectors.joining(", "))));
    }

    @Override
    public Rule rule() {
        return job().rule();
    }

    @Override
    public boolean isScripted() {
        return true;
    }

    @Override
    public String golden() {
        job();
        return cure != null ? name + "-" + cure : name.equals(FIRST) ? super.golden() : name;
    }

    /** The other lessons' delay, which fits itself to a file, would hide the very rows that this one is about. */
    static final class Defaults implements IDefaultValueProvider {
        @Override
        public @Nullable String defaultValue(ArgSpec argument) {
            CaseOptions options = (CaseOptions) argument.command().userObject();
            return switch (((OptionSpec) argument).longestName()) {
                case "--max-delay" -> "2s";
                case "--zone" -> options.name.equals("day") ? "+08:00" : null;
                default -> null;
            };
        }
    }
}
