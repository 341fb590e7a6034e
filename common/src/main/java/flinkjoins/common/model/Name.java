package flinkjoins.common.model;

import java.time.Instant;

/** A person's name. */
public record Name(long id, String name, Instant time) implements Event {

    @Override
    public String key() {
        return Long.toString(id);
    }

    @Override
    public String label() {
        return "name " + name + " (id " + id + ")";
    }
}
