/** The lesson's join with the windows of {@code --window} and the type of {@code --type}. */
final class Variants extends OptionGroup {
    @Mixin
    private final WindowOptions windows = WindowOptions.anyKind("tumbling:10s");

    @Mixin
    private final TypeOption type = new TypeOption();

    DataStream<Person> join(DataStream<Name> names, DataStream<Age> ages) {
        return names.coGroup(ages)
                .where(Name::id)
                .equalTo(Age::id)
                .window(windows.inEventTime())
                .apply(new CoGroupLesson.PairUp(type.value()));
    }
}
