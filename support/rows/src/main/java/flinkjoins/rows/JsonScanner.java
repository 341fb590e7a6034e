package flinkjoins.rows;

import com.alibaba.fastjson2.JSON;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits a JSON object or array into its members. The text is held to RFC 8259 here, because fastjson2 has no strict
 * mode: it reads {@code 300B} as a Java byte, and follows nesting and comments until the stack overflows.
 */
final class JsonScanner {
    /** A number, boolean, object or array, as it was typed. */
    record Raw(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    static final String CURE = "; write each row as {...} on a line of its own";
    /** The start of an array of objects. */
    static final Pattern OBJECTS = Pattern.compile("\\s*+\\[\\s*+[{\\]]");

    private static final Pattern LITERAL =
            Pattern.compile("-?+(?:0|[1-9]\\d*+)(?:\\.\\d++)?+(?:[eE][+-]?+\\d++)?+|true|false|null");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:[\"\\\\/bfnrt]|u\\p{XDigit}{4})");

    final List<String> names = new ArrayList<>();
    /** Each is a String, a {@link Raw} or null. */
    final List<@Nullable Object> values = new ArrayList<>();

    private final String text;
    private final Matcher literal;
    private String member = "";
    private int at;

    JsonScanner(String text, char open) {
        this.text = text;
        this.literal = LITERAL.matcher(text);
        if (next() == open) {
            value(0);
        }
        if (text.isBlank() || next() >= 0) {
            throw new BadInputException("this is not one JSON object" + CURE);
        }
    }

    private void value(int depth) {
        int first = next();
        if (first == '"') {
            string();
        } else if (first == '{' || first == '[') {
            members(first == '{' ? '}' : ']', depth);
        } else {
            expect(literal.region(at, text.length()).lookingAt(), "a value");
            at = literal.end();
        }
    }

    private void members(char close, int depth) {
        if (depth == 100) {
            throw new BadInputException(
                    "at character " + (at + 1) + " the JSON is nested more than 100 deep; flatten it");
        }
        at++;
        for (boolean first = true; !skip(close); first = false) {
            expect(first || skip(','), close == '}' ? "a comma or }" : "a comma or ]");
            if (close == '}') {
                member = depth == 0 ? "" : member;
                expect(next() == '"', "a name in double quotes");
                int start = at;
                string();
                if (depth == 0) {
                    member = unquoted(start);
                    names.add(member);
                }
                expect(skip(':'), "a colon");
            }
            int kind = next();
            int start = at;
            value(depth + 1);
            if (depth == 0) {
                values.add(kind == '"' ? unquoted(start) : kind == 'n' ? null : new Raw(text.substring(start, at)));
            }
        }
    }

    private void string() {
        for (at++; at < text.length() && text.charAt(at) != '"'; at++) {
            expect(text.charAt(at) >= ' ', "an escape such as \\t");
            if (text.charAt(at) == '\\') {
                expect(ESCAPE.matcher(text).region(at, text.length()).lookingAt(), "an escape such as \\\\");
                at++;
            }
        }
        expect(skip('"'), "a closing quote");
    }

    private String unquoted(int start) {
        String inside = text.substring(start + 1, at - 1);
        return inside.indexOf('\\') < 0 ? inside : JSON.parseObject(text.substring(start, at), String.class);
    }

    /** The next character that is not white space, or -1. */
    private int next() {
        while (at < text.length() && text.charAt(at) <= ' ' && " \t\n\r".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return at < text.length() ? text.charAt(at) : -1;
    }

    private boolean skip(char wanted) {
        boolean found = next() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(boolean found, String what) {
        if (!found) {
            BadInputException refusal = new BadInputException(
                    at == text.length()
                            ? "this is not JSON: the line ends before " + what + CURE
                            : "this is not JSON: character " + (at + 1) + " should be " + what + "; correct it");
            throw member.isEmpty() ? refusal : refusal.inColumn(member);
        }
    }
}
