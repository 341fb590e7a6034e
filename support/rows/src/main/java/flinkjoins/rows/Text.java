package flinkjoins.rows;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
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

    /** How the files start that are often given in place of text. */
    private static final Map<String, String> NOT_TEXT = Map.of(
            "PK\3\4",
            "an .xlsx workbook or a zip archive; save the sheet as CSV, or unpack the file",
            "\320\317\21\340",
            "an .xls workbook; save the sheet as CSV",
            "PAR1\25",
            "Parquet; export it as CSV or JSON Lines",
            "\50\265\57\375",
            "packed with zstd; unpack it, or use gzip",
            "\375" + "7zXZ",
            "packed with xz; unpack it, or use gzip",
            "BZh91AY",
            "packed with bzip2; unpack it, or use gzip");

    private Text() {}

    static BufferedReader readFile(InputStream file, String encoding, String name) throws IOException {
        InputStream bytes = new BufferedInputStream(file, 1 << 16);
        if (start(bytes).startsWith("\37\213")) {
            bytes = new BufferedInputStream(new GZIPInputStream(bytes, 1 << 16), 1 << 16);
        }
        String start = start(bytes);
        NOT_TEXT.forEach((magic, what) -> {
            if (start.startsWith(magic)) {
                throw new BadInputException("this is " + what).at(name);
            }
        });
        int zero = start.indexOf(0);
        boolean marked = start.startsWith("\377\376") || start.startsWith("\376\377");
        if (start.chars().filter(c -> c == 0).count() > 2
                && !marked
                && !Charset.forName(encoding).name().matches(".*UTF-(16|32).*")) {
            throw new BadInputException(
                            "this is not " + encoding + " text, and may be UTF-16; save it as UTF-8, or if both files"
                                    + " are like it, add --encoding UTF-16" + (zero % 2 == 0 ? "BE" : "LE"))
                    .at(name);
        }
        return read(bytes, encoding);
    }

    private static String start(InputStream bytes) throws IOException {
        bytes.mark(64);
        String start = new String(bytes.readNBytes(64), StandardCharsets.ISO_8859_1);
        bytes.reset();
        return start;
    }

    static BadInputException unreadable(Throwable cause) {
        return new BadInputException("it cannot be read (" + cause.getMessage() + "); copy or download the file again");
    }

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
