package flinkjoins.rows;

/** Input or options that cannot be used. The message says what is wrong and how to cure it; no stack trace is shown. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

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
        return new BadInputException(place + (message.startsWith("column ") ? ", " : ": ") + message);
    }

    /** Users' text for one line of a terminal or picture: control characters become spaces. */
    public static String printable(String text) {
        StringBuilder clean = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            boolean unfit = Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE;
            clean.appendCodePoint(unfit || c == 0xFFFE || c == 0xFFFF ? ' ' : c);
        });
        return clean.toString();
    }
}
