package flinkjoins.common.feed;

import flinkjoins.common.model.Event;
import flinkjoins.common.text.RowReader;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Sorts a file's rows by time, holding no more of them than its disorder spans. Equal times keep their order. */
final class InTimeOrder<T extends Event> {

    private record Held<T>(long time, long position, T row) implements Comparable<Held<T>> {
        @Override
        public int compareTo(Held<T> other) {
            return time != other.time ? Long.compare(time, other.time) : Long.compare(position, other.position);
        }
    }

    private final RowReader<T> reader;
    private final long disorder;
    private final PriorityQueue<Held<T>> held = new PriorityQueue<>();
    private long position;
    private long newest = Long.MIN_VALUE;
    private boolean ended;

    InTimeOrder(RowReader<T> reader, long disorder) {
        this.reader = reader;
        this.disorder = disorder;
    }

    @Nullable
    T next() {
        while (!ended && (held.isEmpty() || held.element().time() + disorder > newest)) {
            T row = reader.next();
            if (row == null) {
                ended = true;
            } else {
                long time = row.time().toEpochMilli();
                newest = Math.max(newest, time);
                held.add(new Held<>(time, position++, row));
            }
        }
        return held.isEmpty() ? null : held.remove().row();
    }
}
