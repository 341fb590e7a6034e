package flinkjoins.rows;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a file starts, after any title.
 *
 * @param header null for JSON Lines
 */
record Start(int offset, long linesAbove, @Nullable Header header) {
    private static final int MOST_TITLE_LINES = 100;
    private static final Pattern LINE = Pattern.compile("(?m)^\\h*+(\\S.*)");
    /** Above JSON, a line with any of its marks may be a damaged row, which must not be passed over as a title. */
    private static final Pattern NOT_A_TITLE = Pattern.compile("(?m)^.*[\"\\[\\]{}]");

    /** Takes the beginning of a file, and refuses it if no row could be read. */
    static Start in(String text, Columns<?> columns, ReadSettings settings) {
        if (text.chars().limit(64).filter(c -> c == 0).count() > 2) {
            throw new BadInputException("this is not " + settings.encoding() + " text, and may be UTF-16; save it as"
                    + " UTF-8, or if both files are like it, add --encoding UTF-16"
                    + (text.indexOf(0) % 2 == 0 ? "BE" : "LE"));
        }
        Start start = find(text, columns);
        try {
            start.check(text, settings);
            return start;
        } catch (BadInputException refusal) {
            throw refusal.at("line " + (start.linesAbove + 1));
        }
    }

    /** The first line that has all the columns or is JSON, or else the line that is most like a header. */
    private static Start find(String text, Columns<?> columns) {
        Header best = null;
        int offset = 0;
        Matcher line = LINE.matcher(text);
        for (int titles = 0; titles <= MOST_TITLE_LINES && line.find(); titles++) {
            if (line.group(1).startsWith(titles == 0 ? "{" : "{\"")) {
                Matcher row = NOT_A_TITLE.matcher(text);
                return at(row.find() ? row.start() : 0, text, null);
            }
            Header header = Csv.header(text.substring(line.start()), columns);
            if (header.missing().isEmpty()) {
                return at(line.start(), text, header);
            } else if (best == null || header.likelihood() > best.likelihood()) {
                best = header;
                offset = line.start();
            }
        }
        return at(offset, text, best);
    }

    private static Start at(int offset, String text, @Nullable Header header) {
        return new Start(offset, text.substring(0, offset).lines().count(), header);
    }

    private void check(String text, ReadSettings settings) {
        if (JsonScanner.OBJECTS.matcher(text).lookingAt()) {
            throw new BadInputException("this looks like a JSON array" + JsonScanner.CURE);
        } else if (header != null) {
            String names = Text.uncut(String.join(",", header.names()));
            Columns<?> columns = header.columns();
            // An extra heading's bytes matter only if it is printed.
            if (columns.isOpen() || !header.missing().isEmpty()) {
                Text.decoded(names, settings);
            }
            if (!header.missing().isEmpty()) {
                String column = header.missing().getFirst();
                throw new BadInputException("the header lacks it, and has " + header.alternativesTo(column)
                                + (columns.isOpen() ? "" : "; the file needs a header with the columns " + columns))
                        .inColumn(column);
            }
            header.unambiguous("header");
        }
    }
}
