package flinkjoins.runner.rule;

import flinkjoins.rows.Durations;

/**
 * Why a row has no partner.
 *
 * @param kind the same few words for all rows with this kind of reason, to count them by
 * @param text the reason for this row
 */
public record Reason(String kind, String text) {

    /** For instance "the nearest partner was 733 ms earlier", followed by the details. */
    public static Reason apart(String kind, TracedRow row, TracedRow nearest, String details) {
        long apart = nearest.time() - row.time();
        String when = apart == 0
                ? "at the same time"
                : Durations.format(Math.abs(apart)) + (apart < 0 ? " earlier" : " later");
        return new Reason(kind, "the nearest partner was " + when + ", " + details);
    }
}
