package flinkjoins.common.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** What is known of a person: a name, an age, or both. */
public record Person(@Nullable Name name, @Nullable Age age) implements Joined {

    public long id() {
        return name != null ? name.id() : requireNonNull(age).id();
    }

    @Override
    public @Nullable Event left() {
        return name;
    }

    @Override
    public @Nullable Event right() {
        return age;
    }
}
