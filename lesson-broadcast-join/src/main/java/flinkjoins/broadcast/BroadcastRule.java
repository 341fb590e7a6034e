package flinkjoins.broadcast;

import flinkjoins.runner.Lesson;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.rule.EnrichmentRule;
import flinkjoins.runner.rule.Holding;
import flinkjoins.runner.rule.KeyTimes;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;

/**
 * Words the reasons of {@code --explain}, and is no part of the job. The order of arrival decides a broadcast join, so
 * rows at any two times may meet, and no row is late.
 *
 * @param inOrder whether the rows arrive in the order of their times
 * @param neverLoads whether the flights wait for a marker that the file lacks
 */
record BroadcastRule(boolean inOrder, boolean neverLoads) implements EnrichmentRule {

    static BroadcastRule of(Lesson lesson, boolean holdsFlights) {
        if (!(lesson.origin(AirlineData.AIRLINES) instanceof FileOrigin<AirlineChange> airlines)) {
            return new BroadcastRule(false, false);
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
        return new BroadcastRule(inOrder, neverLoads);
    }

    @Override
    public String describe() {
        return "broadcast join";
    }

    @Override
    public Holding holding(int input) {
        return input == 0 && inOrder ? Holding.UNTIL_RESULT : Holding.NOT_KNOWN;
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

    @Override
    public boolean isLate(long time, long watermark) {
        return false;
    }
}
