package flinkjoins.rows;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONWriter;
import com.alibaba.fastjson2.JSONWriter.Feature;
import com.alibaba.fastjson2.writer.FieldWriter;
import com.alibaba.fastjson2.writer.ObjectWriterCreator;
import com.alibaba.fastjson2.writer.ObjectWriterProvider;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one result as a JSON object, with its fields in the order given and its nulls written out. */
public final class JsonLine {
    private static final Set<String> SCALA_OPTIONS = Set.of("scala.Some", "scala.None$");
    private static final ObjectWriterProvider WRITERS = new ObjectWriterProvider(ObjectWriterCreator.INSTANCE);
    private static final JSONWriter.Context STYLE = new JSONWriter.Context(
            WRITERS, Feature.FieldBased, Feature.WriteMapNullValue, Feature.WriteBigDecimalAsPlain);

    private static final ClassValue<List<FieldWriter<Object>>> FIELDS = new ClassValue<>() {
        @Override
        @SuppressWarnings("unchecked") // fastjson2 gives a raw type.
        protected List<FieldWriter<Object>> computeValue(Class<?> type) {
            return WRITERS.getObjectWriter(type, type, true).getFieldWriters();
        }
    };

    static {
        WRITERS.setAlphabetic(false);
        STYLE.setValueFilter((owner, name, value) -> plain(value));
    }

    private final JSONWriter json = JSONWriter.of(STYLE);

    public JsonLine() {
        json.startObject();
    }

    /** Any value. A record, case class, tuple or POJO is an object, with its fields in the order of their source. */
    public static String of(@Nullable Object value) {
        return JSON.toJSONString(plain(value), STYLE);
    }

    public JsonLine with(String name, @Nullable Object value) {
        json.writeName(name);
        json.writeColon();
        switch (value) {
            case String text -> json.writeString(text);
            case BigDecimal number -> json.writeDecimal(number);
            case JsonScanner.Raw raw -> json.writeRaw(raw.text());
            case null, default -> json.writeAny(plain(value));
        }
        return this;
    }

    /** Adds the fields of a record, case class, tuple or POJO, except those named. */
    public JsonLine withFieldsOf(@Nullable Object value, String... except) {
        if (value != null) {
            for (FieldWriter<Object> field : FIELDS.get(value.getClass())) {
                if (!Arrays.asList(except).contains(field.fieldName)) {
                    with(field.fieldName, field.getFieldValue(value));
                }
            }
        }
        return this;
    }

    public String end() {
        try (json) {
            json.endObject();
            return json.toString();
        }
    }

    /** Times are written as in ISO 8601, and Scala's Option as Java's Optional is. */
    private static @Nullable Object plain(@Nullable Object value) {
        if (value != null && SCALA_OPTIONS.contains(value.getClass().getName())) {
            List<FieldWriter<Object>> some = FIELDS.get(value.getClass());
            return some.isEmpty() ? null : plain(some.getFirst().getFieldValue(value));
        }
        return value instanceof Temporal || value instanceof Enum<?> ? value.toString() : value;
    }
}
