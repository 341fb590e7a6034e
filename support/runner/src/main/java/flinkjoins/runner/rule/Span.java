package flinkjoins.runner.rule;

/** A stretch of event time in milliseconds, both ends included. */
public record Span(long from, long to) {

    public boolean contains(long time) {
        return from <= time && time <= to;
    }
}
