package flinkjoins.runner.input;

import flinkjoins.runner.launch.TempFolder;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Entries that wait for their turn, by time and then by content. A file in reverse order, or the m × n results of one
 * window, can be far more than the join itself holds, so past a limit they wait in sorted files.
 */
public final class Backlog implements AutoCloseable {

    /** An entry. The first remaining entry of a file also leads to that file's next entry. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are ordered, and never tested for equality.
    private record Entry(
            long time, byte[] content, @Nullable DataInputStream rest) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return time != other.time ? Long.compare(time, other.time) : Arrays.compareUnsigned(content, other.content);
        }
    }

    private static final int OVERHEAD_BYTES = 56;

    private final long mostBytes;
    private final PriorityQueue<Entry> queue = new PriorityQueue<>();
    private long bytes;

    public Backlog() {
        this(32_000_000);
    }

    Backlog(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    public void add(long time, byte[] content) {
        queue.add(new Entry(time, content, null));
        bytes += content.length + OVERHEAD_BYTES;
        if (bytes > mostBytes) {
            spill();
        }
    }

    /** Takes the first entry, if its time is at most {@code upTo}. */
    public byte @Nullable [] poll(long upTo) {
        if (queue.isEmpty() || queue.element().time() > upTo) {
            return null;
        }
        Entry first = queue.remove();
        if (first.rest() == null) {
            bytes -= first.content().length + OVERHEAD_BYTES;
        } else {
            readNext(first.rest());
        }
        return first.content();
    }

    long files() {
        return queue.stream().filter(entry -> entry.rest() != null).count();
    }

    private void spill() {
        List<Entry> sorted =
                queue.stream().filter(entry -> entry.rest() == null).sorted().toList();
        queue.removeIf(entry -> entry.rest() == null);
        bytes = 0;
        FileChannel file = null;
        try {
            file = TempFolder.newFile();
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
            for (Entry entry : sorted) {
                out.writeInt(entry.content().length);
                out.writeLong(entry.time());
                out.write(entry.content());
            }
            out.writeInt(-1);
            out.flush();
            readNext(new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0)))));
        } catch (IOException e) {
            IOUtils.closeQuietly(file);
            throw TempFolder.unusable(e);
        }
    }

    private void readNext(DataInputStream file) {
        try {
            int length = file.readInt();
            if (length < 0) {
                file.close();
            } else {
                queue.add(new Entry(file.readLong(), file.readNBytes(length), file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        queue.forEach(entry -> IOUtils.closeQuietly(entry.rest()));
    }
}
