package flinkjoins.common.model;

import java.time.Instant;

/** A person's age. 0 is a real age. */
public record Age(long id, int years, Instant time) implements Event {

    @Override
    public String key() {
        return Long.toString(id);
    }

    @Override
    public String label() {
        return "age " + years + " (id " + id + ")";
    }
}
