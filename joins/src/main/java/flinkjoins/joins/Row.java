package flinkjoins.joins;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A row of a {@link Table}. Its key and value are objects, or bytes that are decoded on demand, or both. */
abstract class Row<T> {
    /** Rows that tie on this are in order of arrival, as long as they are sorted stably. */
    static final Comparator<Row<?>> BY_TIME = (a, b) -> Long.compare(a.time, b.time);

    final RowCodec<T> codec;
    final long time;

    /** The key's {@code hashCode}. */
    int hash;

    @Nullable
    Object key;

    @Nullable
    T value;

    /** The serialized key, followed by the serialized value, are {@code length} bytes of this from {@code offset}. */
    byte @Nullable [] bytes;

    int offset;
    int length;

    /** Known once the key has been decoded. */
    int keyLength;

    Row(RowCodec<T> codec, long time) {
        this.codec = codec;
        this.time = time;
    }

    /** What a mark means is up to the join: that the row has found a partner, or that the watermark has passed it. */
    abstract boolean isMarked();

    abstract void mark();

    abstract void remove();

    /** Makes sure that the hash is known, and the bytes or the objects. */
    void load() {}

    /** Notes that the value is being decoded, and tells whether it will probably be again. */
    abstract boolean isReadOften();

    /** Holds on to the decoded key and value, whose weight is to be {@link Memory#release released} with them. */
    abstract void keep(long weight);

    final int hash() {
        load();
        return hash;
    }

    final Object key() {
        if (key == null) {
            load();
            key = codec.decodeKey(this);
        }
        return key;
    }

    final T value() {
        if (value == null) {
            key();
            value = codec.decodeValue(this);
        }
        return value;
    }

    /** Whether both stand for one row of a table; a {@link Run} makes a new object each time that it hands one out. */
    boolean isSameAs(Row<T> other) {
        return equals(other);
    }
}
