package flinkjoins.rows;

import java.util.regex.Pattern;

/** Input or options that cannot be used. The message says what is wrong and how to cure it; no stack trace is shown. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]");

    public BadInputException(String message) {
        super(message, null, false, false);
    }

    /** Refuses a value, and quotes its beginning. */
    public static BadInputException of(String value, String problem) {
        return new BadInputException("\"" + shortened(value) + "\" " + problem);
    }

    /** The beginning of users' text, fit to print. */
    public static String shortened(String value) {
        return printable(value.length() > 40 ? value.substring(0, 40) + "..." : value);
    }

    /** The same exception, with the place where it arose in front. */
    public BadInputException at(String place) {
        String message = String.valueOf(getMessage());
        boolean isPlace = message.startsWith("line ") || message.startsWith("column ");
        return new BadInputException(place + (isPlace ? ", " : ": ") + message);
    }

    BadInputException inColumn(String column) {
        return at("column " + shortened(column));
    }

    /** Users' text for one line of a terminal or picture: control characters become spaces. */
    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }
}
