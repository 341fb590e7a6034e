package flinkjoins.rows;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Turns bytes into lines. What cannot be read becomes a mark in the text, so that it is refused later, when its line and
 * column are known, and so that the lines after it can still be read.
 */
public final class Text {
    static final int LONGEST_LINE = 1_000_000;

    // Unicode keeps these two out of text, for a program's own use.
    private static final char UNDECODABLE = '\uFFFF';
    private static final char CUT = '\uFFFE';

    private Text() {}

    public static BufferedReader read(InputStream bytes, String encoding) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        CharsetDecoder decoder = Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), encoding))
                .newDecoder()
                .replaceWith(String.valueOf(UNDECODABLE))
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
        return new BufferedReader(new Cutter(new InputStreamReader(in, decoder)));
    }

    /** Refuses text that holds one of the marks. */
    static String intact(String text, ReadSettings settings) {
        if (isCut(text)) {
            throw new BadInputException(
                    "the line is longer than 1,000,000 characters; give each row a line of its own");
        } else if (text.indexOf(UNDECODABLE) >= 0) {
            throw new BadInputException("some bytes are not " + settings.encoding()
                    + "; name the file's encoding, as in --encoding GBK, or save it as UTF-8");
        }
        return text;
    }

    static boolean isCut(String text) {
        return text.indexOf(CUT) >= 0;
    }

    /** Ends a line at the limit, and drops the rest of it. */
    private static final class Cutter extends Reader {
        private final Reader in;
        private long length;

        Cutter(Reader in) {
            this.in = in;
        }

        @Override
        public int read(char[] buffer, int offset, int most) throws IOException {
            int kept = offset;
            while (kept == offset) {
                int read = in.read(buffer, offset, most);
                if (read <= 0) {
                    return read;
                }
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
            }
            return kept - offset;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
