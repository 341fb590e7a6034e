package flinkjoins.runner.launch;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** Some options that belong together: fields with picocli's {@code @Option}, and other groups with {@code @Mixin}. */
@SuppressWarnings("NullAway.Init") // The launcher sets the fields before it calls any method.
public abstract class OptionGroup {
    private CommandSpec own;
    private CommandSpec command;

    /** Called once the command line is read. Throws a {@code BadInputException} for values that do not go together. */
    protected void check() {}

    /** The options of other groups that this program does not have, or that this group has in their place. */
    protected List<String> displaces() {
        return List.of();
    }

    /** Whether the command line has any option of this group. */
    public boolean areGiven() {
        return own.options().stream().anyMatch(option -> isGiven(option.longestName()));
    }

    /** Whether the command line has this option, of whichever group. */
    public final boolean isGiven(String option) {
        return command.commandLine().getParseResult().hasMatchedOption(option);
    }

    /** Gives an option of any group another default. */
    protected final void setDefault(String option, Object value) {
        if (!isGiven(option)) {
            command.findOption(option).setValue(value);
        }
    }

    /** Names the golden file that {@code --check} compares with. */
    protected final void checkAgainst(String golden) {
        group(RunOptions.class).golden = golden;
    }

    /** Another group of the same command line. */
    protected final <G> G group(Class<G> type) {
        return groups().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
    }

    final Stream<OptionGroup> groups() {
        return within(command).map(mixin -> (OptionGroup) mixin.userObject());
    }

    /** Makes one command of the groups, and tells each of them that it is part of it. */
    static CommandSpec combine(List<OptionGroup> groups) {
        CommandSpec command = CommandSpec.create().name("PROGRAM");
        for (OptionGroup group : groups) {
            CommandSpec own = CommandSpec.forAnnotatedObjectLenient(group);
            groups.stream()
                    .filter(other -> !other.equals(group))
                    .flatMap(other -> other.displaces().stream())
                    .flatMap(name -> Stream.ofNullable(own.findOption(name)))
                    .forEach(own::remove);
            command.addMixin(group.getClass().getName(), own);
        }
        within(command).forEach(mixin -> {
            OptionGroup group = (OptionGroup) mixin.userObject();
            group.own = mixin;
            group.command = command;
        });
        return command;
    }

    /** A group comes before the groups in it, so that it can set their defaults before they are checked. */
    private static Stream<CommandSpec> within(CommandSpec group) {
        return group.mixins().values().stream().flatMap(mixin -> Stream.concat(Stream.of(mixin), within(mixin)));
    }
}
