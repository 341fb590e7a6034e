package flinkjoins.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.runner.explain.ReasonCounts;
import flinkjoins.runner.launch.TempFolder;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A file's keys and times in a temporary file, from which the diagnosis reads them many times as fast. */
final class RowLog implements ReasonCounts.Rows, AutoCloseable {
    private static final int BUFFER = 1 << 16;
    private static final int LENGTH_BITS = 24;

    private final FileChannel file = TempFolder.newFile();
    private final DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER));
    private long rows;

    void add(FileRow row) {
        byte[] key = row.key().getBytes(UTF_8);
        try {
            out.writeLong(row.time());
            out.writeLong(row.line() << LENGTH_BITS | key.length);
            out.write(key);
            rows++;
        } catch (IOException e) {
            throw TempFolder.unusable(e);
        }
    }

    /** Ends any earlier reading. */
    Iterator<ReasonCounts.Row> read() {
        try {
            out.flush();
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER));
            return Stream.generate(() -> next(in)).limit(rows).iterator();
        } catch (IOException e) {
            throw TempFolder.unusable(e);
        }
    }

    @Override
    public void forEach(Consumer<ReasonCounts.Row> action) {
        read().forEachRemaining(action);
    }

    private static ReasonCounts.Row next(DataInputStream in) {
        try {
            long time = in.readLong();
            long both = in.readLong();
            byte[] key = new byte[(int) both & ((1 << LENGTH_BITS) - 1)];
            in.readFully(key);
            long line = both >>> LENGTH_BITS;
            return new ReasonCounts.Row(new String(key, UTF_8), time, line, FileRow.number(line));
        } catch (IOException e) {
            throw TempFolder.unusable(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
