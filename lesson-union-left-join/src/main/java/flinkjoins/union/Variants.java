package flinkjoins.union;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.rows.BadInputException;
import flinkjoins.runner.launch.OptionGroup;
import flinkjoins.runner.rule.TypeOption;
import flinkjoins.runner.rule.WindowOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The lesson's joins as {@code --method}, {@code --window} and {@code --type} choose them. */
final class Variants extends OptionGroup {
    @Option(names = "--method", paramLabel = "METHOD", description = "self-join (default) or tagged.")
    private String method = "self-join";

    @Mixin
    private final WindowOptions windows = WindowOptions.tumblingOnly("tumbling:10s");

    @Mixin
    private final TypeOption type = new TypeOption();

    @Override
    protected void check() {
        if (!method.matches("self-join|tagged")) {
            throw new BadInputException("--method must be self-join or tagged");
        }
    }

    DataStream<?> join(DataStream<Name> names, DataStream<Age> ages) {
        boolean tagged = method.equals("tagged");
        if (!windows.areGiven() && !type.areGiven()) {
            return tagged ? TaggedUnion.joinById(names, ages) : SelfJoin.joinById(names, ages);
        }
        DataStream<Person> taggedNames = Tags.ofNames(names);
        DataStream<Person> everyone = taggedNames.union(Tags.ofAges(ages));
        if (tagged) {
            return everyone.keyBy(Person::id)
                    .window(windows.inEventTime())
                    .process(new TaggedUnion.SplitAndPair(type.value()));
        }
        // Only a row that is on both sides meets itself, so lone ages are kept by putting the ages on the left too.
        return (type.value().keepsRight() ? everyone : taggedNames)
                .join(everyone)
                .where(Person::id)
                .equalTo(Person::id)
                .window(windows.inEventTime())
                .apply(new SelfJoin.Meet(type.value()))
                .keyBy(Person::id)
                .window(windows.inEventTime())
                .process(new SelfJoin.MatchesOrElseAlone());
    }
}
