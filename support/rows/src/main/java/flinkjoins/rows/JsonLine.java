package flinkjoins.rows;

import com.alibaba.fastjson2.JSONWriter;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Writes one result as a JSON object, with its fields in the order given and its nulls written out. */
public final class JsonLine {
    private final JSONWriter json = JSONWriter.of();

    public JsonLine() {
        json.startObject();
    }

    public JsonLine with(String name, @Nullable Object value) {
        json.writeName(name);
        json.writeColon();
        if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof BigDecimal number) {
            // With two places the two are the same, and toString is several times as fast.
            json.writeRaw(number.scale() == 2 ? number.toString() : number.toPlainString());
        } else {
            json.writeAny(value);
        }
        return this;
    }

    public String end() {
        try (json) {
            json.endObject();
            return json.toString();
        }
    }
}
