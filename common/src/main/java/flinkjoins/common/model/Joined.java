package flinkjoins.common.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A result, which remembers the rows that it was made of. In an outer join one of them may be absent. */
public interface Joined {

    @Nullable
    Event left();

    @Nullable
    Event right();

    /** The left row, or else the right one. */
    default Event either() {
        Event left = left();
        return left != null ? left : requireNonNull(right());
    }
}
