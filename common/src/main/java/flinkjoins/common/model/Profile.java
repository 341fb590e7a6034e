package flinkjoins.common.model;

import java.time.Instant;

/** A member of staff, as the personnel office knows them. */
public record Profile(String id, String name, String gender, String job, Instant time) implements Event {

    @Override
    public String key() {
        return id;
    }

    @Override
    public String label() {
        return "profile " + id + " " + name + " " + job;
    }
}
