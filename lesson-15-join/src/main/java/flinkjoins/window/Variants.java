package flinkjoins.window;

import flinkjoins.common.model.Profile;
import flinkjoins.common.model.Staff;
import flinkjoins.common.model.StaffProfile;
import flinkjoins.runner.input.InputOptions;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.rule.WindowOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import picocli.CommandLine.Mixin;

/** The lesson's join with the windows of {@code --window}, and in processing time with {@code --live}. */
final class Variants extends OptionGroup {
    @Mixin
    private final WindowOptions windows = WindowOptions.anyKind("tumbling:20s");

    @Override
    protected void check() {
        if (isGiven("--live")) {
            group(InputOptions.class).stampOnArrival();
            setDefault("--parallelism", 3);
        }
    }

    @Override
    public boolean areGiven() {
        return super.areGiven() || isGiven("--live");
    }

    DataStream<?> join(DataStream<Staff> staff, DataStream<Profile> profiles) {
        var byId = staff.join(profiles).where(Staff::id).equalTo(Profile::id);
        if (!isGiven("--live")) {
            return byId.window(windows.inEventTime()).apply(StaffProfile::of);
        }
        // Flink's usual trigger would lose the windows that are open when the input ends.
        return byId.window(windows.inProcessingTime())
                .trigger(new ClockOrEndOfInput())
                .apply(StaffProfile::of);
    }
}
