package flinkjoins.rows;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Turns bytes into lines. What cannot be read becomes a mark in the text, so that it is refused later, when its line and
 * column are known, and so that the lines after it can still be read.
 */
final class Text {
    static final int LONGEST_LINE = 1_000_000;

    // Unicode keeps these two out of text, for a program's own use.
    private static final char UNDECODABLE = '\uFFFF';
    private static final char CUT = '\uFFFE';

    /** How zip and .xlsx, .xls, Parquet, zstd, xz and bzip2 start. */
    private static final String NOT_TEXT = "(?s)(PK\3\4|\320\317\21\340|PAR1\25|\\(\265/\375|\3757zXZ|BZh.1AY).*";

    private Text() {}

    /** Unpacks a gzipped file, and refuses the other files that are often given in place of text. */
    static InputStream unpacked(InputStream file) throws IOException {
        InputStream bytes = new BufferedInputStream(file, 1 << 16);
        bytes.mark(8);
        String start = new String(bytes.readNBytes(8), StandardCharsets.ISO_8859_1);
        bytes.reset();
        if (start.matches(NOT_TEXT)) {
            throw new BadInputException("this is not text, but an .xlsx or .xls workbook, Parquet or an archive; save"
                    + " the sheet as CSV, or unpack the file");
        }
        return start.startsWith("\37\213") ? new GZIPInputStream(bytes, 1 << 16) : bytes;
    }

    static BufferedReader read(InputStream bytes, String encoding) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .setInputStream(bytes)
                .get();
        CharsetDecoder decoder = Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), encoding))
                .newDecoder()
                .replaceWith(String.valueOf(UNDECODABLE))
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
        return new BufferedReader(new Cutter(new InputStreamReader(in, decoder)));
    }

    static String uncut(String text) {
        if (text.indexOf(CUT) >= 0) {
            throw new BadInputException(
                    "the line is longer than 1,000,000 characters; give each row a line of its own");
        }
        return text;
    }

    static String decoded(String text, ReadSettings settings) {
        if (text.indexOf(UNDECODABLE) >= 0) {
            throw new BadInputException("some bytes are not " + settings.encoding()
                    + "; name the file's encoding, as in --encoding GBK, or save it as UTF-8");
        }
        return text;
    }

    /** Unlike String.strip, this also takes off the no-break spaces that come with text pasted from a web page. */
    static String strip(String text) {
        return text.replace('\u00A0', ' ').strip();
    }

    /** Ends a line at the limit, and drops the rest of it. Only arrays are read from it. */
    private static final class Cutter extends FilterReader {
        private long length;

        Cutter(Reader in) {
            super(in);
        }

        @Override
        public int read(char[] buffer, int offset, int most) throws IOException {
            int read = in.read(buffer, offset, most);
            int kept = offset;
            for (int i = offset; i < offset + read; i++) {
                char c = buffer[i];
                boolean ends = c == '\n' || c == '\r';
                if (length <= LONGEST_LINE) {
                    buffer[kept++] = length == LONGEST_LINE && !ends ? CUT : c;
                } else if (length == LONGEST_LINE + 1) {
                    buffer[kept++] = ends ? c : '\n';
                }
                length = ends ? 0 : length + 1;
            }
            // A BufferedReader asks again if it is given no characters.
            return read < 0 ? read : kept - offset;
        }
    }
}
