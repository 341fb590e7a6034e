package flinkjoins.common.options;

import flinkjoins.common.rule.JoinType;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import picocli.CommandLine.Mixin;

/** The options of a window join that can keep rows without a partner. */
public class OuterWindowOptions extends WindowOptions {

    @Mixin
    private final TypeOption type = new TypeOption();

    public OuterWindowOptions(WindowAssigner<Object, TimeWindow> usual) {
        super(usual, usual);
    }

    public JoinType type() {
        return type.value;
    }
}
