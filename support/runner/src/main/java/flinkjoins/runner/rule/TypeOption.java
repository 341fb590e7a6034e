package flinkjoins.runner.rule;

import flinkjoins.joins.JoinType;
import flinkjoins.runner.launch.OptionGroup;
import picocli.CommandLine.Option;

/** The choice between an inner join and the outer ones. */
public final class TypeOption extends OptionGroup {
    private enum Choice {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    @Option(names = "--type", paramLabel = "TYPE", description = "inner, left (default), right or full.")
    private Choice choice = Choice.LEFT;

    public JoinType value() {
        return JoinType.valueOf(choice.name());
    }
}
