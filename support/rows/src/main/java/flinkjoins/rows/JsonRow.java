package flinkjoins.rows;

import com.alibaba.fastjson2.JSONException;
import com.alibaba.fastjson2.JSONFactory;
import com.alibaba.fastjson2.JSONReader;
import flinkjoins.rows.ReadSettings.Decimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One JSON object, read as a row. */
public final class JsonRow {
    private static final int DEEPEST = 100;

    private JsonRow() {}

    public static <T> T parse(String line, Columns<T> columns, ReadSettings settings) {
        return columns.parser().parse(cells(line, columns, settings, null));
    }

    static Cells cells(String line, Columns<?> columns, ReadSettings settings, @Nullable Instant arrival) {
        if (Text.isCut(line)) {
            Text.intact(line, settings);
        }
        checkDepth(line);
        Object[] fields = new Object[columns.size()];
        String name = null;
        // AutoType is off unless a feature turns it on, so "@type" is a field like any other.
        JSONReader.Context context = JSONFactory.createReadContext(
                JSONReader.Feature.UseBigDecimalForDoubles, JSONReader.Feature.DisableReferenceDetect);
        try (JSONReader json = JSONReader.of(line, context)) {
            if (!json.nextIfObjectStart()) {
                throw new JSONException("no object");
            }
            while (!json.nextIfObjectEnd()) {
                name = json.readFieldName();
                if (name == null) {
                    throw new JSONException("no name");
                }
                put(fields, columns, Text.intact(name, settings), json.readAny());
                name = null;
            }
            if (!json.isEnd()) {
                throw new JSONException("text after the object");
            }
        } catch (BadInputException refusal) {
            throw refusal;
        } catch (RuntimeException e) {
            // On broken text fastjson2 throws index and number errors as well as its own.
            throw name == null
                    ? new BadInputException("this is not one JSON object; write each row as {...} on a line of its own")
                    : new BadInputException("its value is not JSON, or is a number with too many digits; correct it")
                            .at("column " + BadInputException.printable(name));
        }
        return new Cells(columns, fields, settings, Decimal.POINT, arrival);
    }

    static void put(Object[] fields, Columns<?> columns, String name, @Nullable Object value) {
        int index = columns.indexOf(name);
        if (index >= 0 && value != null) {
            if (fields[index] != null) {
                throw new BadInputException("it is given twice; remove one").at("column " + columns.name(index));
            }
            fields[index] = value;
        }
    }

    /** The parser would follow nested arrays until its stack overflows. */
    private static void checkDepth(String line) {
        int depth = 0;
        char quote = 0;
        for (int i = 0; i < line.length() && line.length() > DEEPEST; i++) {
            char c = line.charAt(i);
            if (quote != 0) {
                i += c == '\\' ? 1 : 0;
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (c == '}' || c == ']') {
                depth--;
            } else if ((c == '{' || c == '[') && ++depth > DEEPEST) {
                throw new BadInputException(
                        "at character " + (i + 1) + " the JSON is nested more than " + DEEPEST + " deep; flatten it");
            }
        }
    }
}
