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
