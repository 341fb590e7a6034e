package flinkjoins.common.options;

import flinkjoins.common.rule.JoinType;
import picocli.CommandLine.Mixin;

/** The options of an interval join that can keep rows without a partner. */
public class OuterIntervalOptions extends IntervalOptions {

    @Mixin
    private final TypeOption type = new TypeOption();

    public JoinType type() {
        return type.value;
    }
}
