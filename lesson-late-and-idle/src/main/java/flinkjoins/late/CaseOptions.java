package flinkjoins.late;

import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses a case, and its broken job or one of its cures. */
final class CaseOptions extends OptionGroup {
    private static final String FIRST = "quiet";

    private final List<Case> cases;

    @Option(
            names = "--case",
            paramLabel = "NAME",
            description =
                    "The fault to show: quiet (default), both-quiet, wakes-up, ended, late-window, late-interval, stuck,"
                            + " future, seconds or day. In this lesson --max-delay is 2s by default, and day's --zone +08:00.")
    private String name = FIRST;

    @Option(names = "--cure", paramLabel = "NAME", description = "The cure to try. The walkthrough names each case's.")
    private @Nullable String cure;

    CaseOptions(List<Case> cases) {
        this.cases = cases;
    }

    @Override
    protected void check() {
        variant();
        // The other lessons fit the delay to the file, which would hide the late rows that this lesson is about.
        setDefault("--max-delay", Duration.ofSeconds(2));
        if (name.equals("day")) {
            setDefault("--zone", ZoneOffset.ofHours(8));
        }
        checkAgainst(cure != null ? name + "-" + cure : name.equals(FIRST) ? "default" : name);
    }

    String script() {
        return name;
    }

    Variant variant() {
        Case chosen = chosen();
        Variant job = cure == null ? chosen.broken() : chosen.cures().get(cure);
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
}
