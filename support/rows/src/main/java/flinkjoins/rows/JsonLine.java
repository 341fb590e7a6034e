package flinkjoins.rows;

import com.alibaba.fastjson2.JSONWriter;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes one result as a JSON object, with its fields in the order given and its nulls written out. */
public final class JsonLine {
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            if (!isJdk(type)) {
                fields.addAll(get(type.getSuperclass()));
                for (Field field : type.getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && !field.isSynthetic()) {
                        field.setAccessible(true);
                        fields.add(field);
                    }
                }
            }
            return fields;
        }
    };

    private final JSONWriter json = JSONWriter.of();

    public JsonLine() {
        json.startObject();
    }

    /** Any value. A record, case class, tuple or POJO is an object, with its fields in the order of their source. */
    public static String of(@Nullable Object value) {
        try (JSONWriter json = JSONWriter.of()) {
            write(json, value);
            return json.toString();
        }
    }

    public JsonLine with(String name, @Nullable Object value) {
        write(json, name, value);
        return this;
    }

    /** Adds the fields of a record, case class, tuple or POJO, except those named. */
    public JsonLine withFieldsOf(@Nullable Object value, String... except) {
        if (value != null) {
            writeFields(json, value, Arrays.asList(except));
        }
        return this;
    }

    public String end() {
        try (json) {
            json.endObject();
            return json.toString();
        }
    }

    private static void write(JSONWriter json, String name, @Nullable Object value) {
        json.writeName(name);
        json.writeColon();
        write(json, value);
    }

    private static void write(JSONWriter json, @Nullable Object value) {
        if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof JsonText typed) {
            json.writeRaw(typed.text());
        } else if (value instanceof BigDecimal number) {
            // With two places toString equals toPlainString, and is several times as fast.
            json.writeRaw(number.scale() == 2 ? number.toString() : number.toPlainString());
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            json.writeAny(value);
        } else if (value instanceof Optional<?> optional) {
            write(json, optional.orElse(null));
        } else if (value instanceof Object[] items) {
            write(json, Arrays.asList(items));
        } else if (value instanceof Iterable<?> items) {
            json.startArray();
            boolean first = true;
            for (Object item : items) {
                if (!first) {
                    json.writeComma();
                }
                first = false;
                write(json, item);
            }
            json.endArray();
        } else if (value instanceof Map<?, ?> map) {
            json.startObject();
            map.forEach((name, item) -> write(json, String.valueOf(name), item));
            json.endObject();
        } else if (value.getClass().isArray()) {
            json.writeAny(value);
        } else if (value instanceof Enum<?> || isJdk(value.getClass())) {
            json.writeString(value.toString());
        } else if (value.getClass().getSuperclass().getName().equals("scala.Option")) {
            List<Field> some = FIELDS.get(value.getClass());
            write(json, some.isEmpty() ? null : valueOf(some.get(0), value));
        } else {
            json.startObject();
            writeFields(json, value, List.of());
            json.endObject();
        }
    }

    private static void writeFields(JSONWriter json, Object value, List<String> except) {
        for (Field field : FIELDS.get(value.getClass())) {
            if (!except.contains(field.getName())) {
                write(json, field.getName(), valueOf(field, value));
            }
        }
    }

    private static @Nullable Object valueOf(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isJdk(Class<?> type) {
        return type.getModule().isNamed();
    }
}
