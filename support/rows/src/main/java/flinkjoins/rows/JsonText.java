package flinkjoins.rows;

import com.alibaba.fastjson2.JSON;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value other than a string or null, as it was typed. It is held to RFC 8259 here, because fastjson2 has no strict
 * mode: it reads {@code 300B} as a Java byte, and follows nesting and comments until the stack overflows.
 */
record JsonText(String text) {
    private static final int DEEPEST = 100;
    private static final Pattern LITERAL =
            Pattern.compile("-?+(?:0|[1-9]\\d*+)(?:\\.\\d++)?+(?:[eE][+-]?+\\d++)?+|true|false|null");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:[\"\\\\/bfnrt]|u\\p{XDigit}{4})");

    boolean isObject() {
        return text.stripLeading().startsWith("{");
    }

    boolean isArray() {
        return text.startsWith("[");
    }

    /** Gives each member of an object, or each item of an array under the name "", as a String, JsonText or null. */
    void forEach(BiConsumer<String, @Nullable Object> members) {
        Scanner scanner = new Scanner(text, members);
        scanner.value(0);
        if (scanner.next() != Scanner.END) {
            throw new BadInputException("this is not one JSON object; write each row as {...} on a line of its own");
        }
    }

    @Override
    public String toString() {
        return text;
    }

    private static final class Scanner {
        private static final int END = -1;

        private final String text;
        private final BiConsumer<String, @Nullable Object> members;
        private final Matcher literal;
        private int at;
        private String member = "";

        Scanner(String text, BiConsumer<String, @Nullable Object> members) {
            this.text = text;
            this.members = members;
            this.literal = LITERAL.matcher(text);
        }

        void value(int depth) {
            int first = next();
            if (first == '"') {
                string();
            } else if (first == '{' || first == '[') {
                members(first == '{' ? '}' : ']', depth);
            } else if (literal.region(at, text.length()).lookingAt()) {
                at = literal.end();
            } else {
                throw expected("a value");
            }
        }

        private void members(char close, int depth) {
            if (depth == DEEPEST) {
                throw new BadInputException(
                        "at character " + (at + 1) + " the JSON is nested more than " + DEEPEST + " deep; flatten it");
            }
            at++;
            for (boolean first = true; !skip(close); first = false) {
                if (!first && !skip(',')) {
                    throw expected("a comma or " + close);
                }
                member = depth == 0 ? "" : member;
                if (close == '}') {
                    name(depth);
                }
                next();
                int start = at;
                value(depth + 1);
                if (depth == 0) {
                    char kind = text.charAt(start);
                    members.accept(
                            member,
                            kind == '"'
                                    ? unquoted(start)
                                    : kind == 'n' ? null : new JsonText(text.substring(start, at)));
                }
            }
        }

        private void name(int depth) {
            if (next() != '"') {
                throw expected("a name in double quotes");
            }
            int start = at;
            string();
            member = depth == 0 ? unquoted(start) : member;
            if (!skip(':')) {
                throw expected("a colon");
            }
        }

        private void string() {
            for (at++; at < text.length() && text.charAt(at) != '"'; at++) {
                if (text.charAt(at) < ' ') {
                    throw expected("an escape such as \\t");
                } else if (text.charAt(at) == '\\') {
                    if (!ESCAPE.matcher(text).region(at, text.length()).lookingAt()) {
                        throw expected("an escape such as \\\\");
                    }
                    at++;
                }
            }
            if (at == text.length()) {
                throw expected("a closing quote");
            }
            at++;
        }

        private String unquoted(int start) {
            String inside = text.substring(start + 1, at - 1);
            return inside.indexOf('\\') < 0 ? inside : JSON.parseObject(text.substring(start, at), String.class);
        }

        /** The next character that is not white space. */
        int next() {
            for (; at < text.length(); at++) {
                char c = text.charAt(at);
                if (c != ' ' && c != '\t' && c != '\n' && c != '\r') {
                    return c;
                }
            }
            return END;
        }

        private boolean skip(char wanted) {
            boolean found = next() == wanted;
            at += found ? 1 : 0;
            return found;
        }

        private BadInputException expected(String what) {
            BadInputException refusal = new BadInputException(
                    at == text.length()
                            ? "this is not JSON: the line ends before " + what
                                    + "; write each row as {...} on a line of its own"
                            : "this is not JSON: character " + (at + 1) + " should be " + what + "; correct it");
            return member.isEmpty() ? refusal : refusal.at("column " + BadInputException.shortened(member));
        }
    }
}
