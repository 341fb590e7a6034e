package flinkjoins.common.model;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What is known of a person: a name, an age, or both. */
public record Person(@Nullable Name name, @Nullable Age age) {

    /** Every join makes its results here, so this is the one place to fill a field that you add. */
    public static Person of(@Nullable Name name, @Nullable Age age) {
        return new Person(name, age);
    }

    public long id() {
        return name != null ? name.id() : requireNonNull(age).id();
    }

    /** The name's time, or else the age's. */
    public Instant time() {
        return name != null ? name.time() : requireNonNull(age).time();
    }
}
