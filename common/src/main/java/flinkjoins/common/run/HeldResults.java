package flinkjoins.common.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Results that wait for their turn. One window on a hot key gives m × n of them at one time, far more than the join
 * itself holds, so past a limit they wait in sorted files.
 */
public final class HeldResults implements AutoCloseable {

    /** A result; if it is the first that is left of a file, then also the way to the next. */
    private record Held(long time, String line, @Nullable DataInputStream rest) implements Comparable<Held> {
        @Override
        public int compareTo(Held other) {
            return time != other.time ? Long.compare(time, other.time) : line.compareTo(other.line);
        }
    }

    private static final int OVERHEAD_CHARACTERS = 80;

    private final Supplier<File> newFile;
    private final long mostCharacters;
    private final PriorityQueue<Held> inMemory = new PriorityQueue<>();
    private final PriorityQueue<Held> onDisk = new PriorityQueue<>();
    private long characters;

    public HeldResults(Supplier<File> newFile, long mostCharacters) {
        this.newFile = newFile;
        this.mostCharacters = mostCharacters;
    }

    public void add(long time, String line) throws IOException {
        inMemory.add(new Held(time, line, null));
        characters += line.length() + OVERHEAD_CHARACTERS;
        if (characters > mostCharacters) {
            spill();
        }
    }

    /** Takes the first result, if its time is at most {@code upTo}. */
    public @Nullable String poll(long upTo) throws IOException {
        boolean fromDisk =
                inMemory.isEmpty() || (!onDisk.isEmpty() && onDisk.element().compareTo(inMemory.element()) < 0);
        PriorityQueue<Held> queue = fromDisk ? onDisk : inMemory;
        if (queue.isEmpty() || queue.element().time() > upTo) {
            return null;
        }
        Held first = queue.remove();
        if (first.rest() == null) {
            characters -= first.line().length() + OVERHEAD_CHARACTERS;
        } else {
            readNext(first.rest());
        }
        return first.line();
    }

    private void spill() throws IOException {
        Held[] sorted = inMemory.toArray(Held[]::new);
        Arrays.sort(sorted);
        inMemory.clear();
        characters = 0;
        Path file = newFile.get().toPath();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            for (Held held : sorted) {
                byte[] line = held.line().getBytes(UTF_8);
                out.writeInt(line.length);
                out.writeLong(held.time());
                out.write(line);
            }
            out.writeInt(-1);
        }
        readNext(new DataInputStream(
                new BufferedInputStream(Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE))));
    }

    private void readNext(DataInputStream file) throws IOException {
        int length = file.readInt();
        if (length < 0) {
            file.close();
        } else {
            onDisk.add(new Held(file.readLong(), new String(file.readNBytes(length), UTF_8), file));
        }
    }

    @Override
    public void close() {
        onDisk.forEach(held -> IOUtils.closeQuietly(held.rest()));
    }
}
