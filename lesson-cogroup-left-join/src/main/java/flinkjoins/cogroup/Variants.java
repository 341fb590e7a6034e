package flinkjoins.cogroup;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.rule.TypeOption;
import flinkjoins.runner.rule.WindowOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import picocli.CommandLine.Mixin;

/** The lesson's join with the windows of {@code --window} and the type of {@code --type}. */
final class Variants extends OptionGroup {
    @Mixin
    private final WindowOptions windows = WindowOptions.anyKind("tumbling:10s");

    @Mixin
    private final TypeOption type = new TypeOption();

    DataStream<?> join(DataStream<Name> names, DataStream<Age> ages) {
        return names.coGroup(ages)
                .where(Name::id)
                .equalTo(Age::id)
                .window(windows.inEventTime())
                .apply(new CoGroupLesson.PairUp(type.value()));
    }
}
