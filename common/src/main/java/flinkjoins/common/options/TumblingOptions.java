package flinkjoins.common.options;

import flinkjoins.common.rule.WindowRule;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** The options of a join that relies on each row being in exactly one window. */
public class TumblingOptions extends OuterWindowOptions {

    public TumblingOptions(WindowAssigner<Object, TimeWindow> usual) {
        super(usual);
    }

    @Override
    public WindowRule rule() {
        return super.rule().requireTumbling();
    }
}
