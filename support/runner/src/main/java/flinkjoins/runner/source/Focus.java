package flinkjoins.runner.source;

import flinkjoins.runner.rule.TracedRow;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The rows that are explained or drawn: those with the key, if one is given, from one time to another. */
public record Focus(@Nullable String key, long from, long to) implements Serializable {

    public boolean contains(String rowKey, long time) {
        return hasKey(rowKey) && from <= time && time <= to;
    }

    public boolean contains(TracedRow row) {
        return contains(row.key(), row.time());
    }

    public boolean hasKey(String rowKey) {
        return key == null || key.equalsIgnoreCase(rowKey);
    }
}
