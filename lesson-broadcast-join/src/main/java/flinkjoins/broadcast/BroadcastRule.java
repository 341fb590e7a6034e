package flinkjoins.broadcast;

import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.rule.AnyTimeRule;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;

/**
 * Words the reasons of {@code --explain}, and is no part of the job. The order of arrival decides a broadcast join, so
 * rows at any two times may meet, and no row is late.
 */
final class BroadcastRule extends AnyTimeRule {
    private static final long serialVersionUID = 1L;

    private final boolean holdsFlights;

    /** Whether the rows arrive in the order of their times. */
    private final boolean inOrder;

    /** Whether the flights wait for a marker that the file lacks. */
    private final boolean neverLoads;

    private BroadcastRule(String state, boolean holdsFlights, boolean inOrder, boolean neverLoads) {
        super("broadcast join", state);
        this.holdsFlights = holdsFlights;
        this.inOrder = inOrder;
        this.neverLoads = neverLoads;
    }

    /** For a function whose state is not known. */
    BroadcastRule() {
        this("", false, false, false);
    }

    static BroadcastRule of(Lesson lesson, boolean holdsFlights) {
        String state = "Every subtask holds each airline's newest name. "
                + (holdsFlights ? "A flight is held until the table has loaded." : "No flight is held.");
        if (!(lesson.origin(AirlineData.AIRLINES) instanceof FileOrigin<AirlineChange> airlines)) {
            return new BroadcastRule(state, holdsFlights, false, false);
        }
        boolean[] loads = {false};
        airlines.file()
                .forEach(reportedAlready -> {}, change -> loads[0] |= change.kind() == AirlineChange.Kind.LOADED);
        boolean neverLoads = holdsFlights && !loads[0];
        if (neverLoads) {
            lesson.say("note: no airline change has the kind loaded, so every flight is held for ever");
        }
        boolean inOrder = airlines.disorder() == 0
                && lesson.origin(AirlineData.FLIGHTS) instanceof FileOrigin<?> flights
                && flights.disorder() == 0;
        return new BroadcastRule(state, holdsFlights, inOrder, neverLoads);
    }

    @Override
    public boolean holds(TracedRow row, KeyTimes times, Moment now) {
        if (row.isLeft()) {
            // Only the marker has no key.
            return holdsFlights
                    && now.arrived().stream().noneMatch(each -> each.key().isEmpty());
        }
        boolean isName = !row.key().isEmpty() && !row.label().equals(row.key() + " is removed");
        return !state.isEmpty() && isName && now.isNewest(row, TracedRow::key);
    }

    @Override
    public boolean seeksPartner(TracedRow row) {
        return row.isLeft();
    }

    /** With a reach that has no start, the partner that is passed in is the first of its key. */
    @Override
    public Reason whyPassedOver(TracedRow row, TracedRow first, KeyTimes times) {
        if (neverLoads) {
            return new Reason("held", "it is still held, as the table has not loaded");
        } else if (!inOrder) {
            return new Reason("not in the table", "the table did not have its airline at that moment");
        }
        return first.time() < row.time()
                ? new Reason("removed", "the table no longer had its airline")
                : new Reason("not yet in the table", "the table did not have its airline yet");
    }

    @Override
    public long deadline(TracedRow row, KeyTimes times) {
        return inOrder && !neverLoads ? Long.MIN_VALUE : FOR_EVER;
    }
}
