package flinkjoins.runner.rule;

import flinkjoins.rows.Durations;

/**
 * Why a row has no partner.
 *
 * @param kind the same few words for all rows with this kind of reason, to count them by
 * @param text the reason for this row
 * @param miss how far the nearest partner lies after the row's reach, or if negative before it; 0 if that is not the cause
 */
public record Reason(String kind, String text, long miss) {

    public Reason(String kind, String text) {
        this(kind, text, 0);
    }

    /** For instance "the nearest partner was 733 ms earlier", followed by the details. */
    static Reason apart(String kind, TracedRow row, TracedRow nearest, String details) {
        long apart = nearest.time() - row.time();
        String when = apart == 0
                ? "at the same time"
                : Durations.format(Math.abs(apart)) + (apart < 0 ? " earlier" : " later");
        return new Reason(kind, "the nearest partner was " + when + ", " + details);
    }
}
