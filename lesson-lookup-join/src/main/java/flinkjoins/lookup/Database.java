package flinkjoins.lookup;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Where the table is. The password is kept out of the URL, since drivers put URLs into their messages. */
public record Database(String url, @Nullable String password) implements Serializable {
    /** A record's own {@code toString} would show the password. */
    @Override
    public String toString() {
        return url;
    }
}
