package flinkjoins.joins;

import flinkjoins.joins.Format1.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Format 1: a page is its number of entries, then for each its kind, its time, and the row or the linked page's id. */
final class PageSerializer<T> extends StateSerializer<List<Entry<T>>> {
    private static final long serialVersionUID = 1L;

    private static final int ROW = 0;
    private static final int MATCHED_ROW = 1;
    private static final int LINK = 2;

    final TypeSerializer<T> rows;

    PageSerializer(TypeSerializer<T> rows) {
        this.rows = rows;
    }

    @Override
    public void serialize(List<Entry<T>> page, DataOutputView out) throws IOException {
        out.writeShort(page.size());
        for (Entry<T> entry : page) {
            writeEntry(entry, out);
        }
    }

    void writeEntry(Entry<T> entry, DataOutputView out) throws IOException {
        out.writeByte(entry.value() == null ? LINK : entry.matched() ? MATCHED_ROW : ROW);
        out.writeLong(entry.time());
        if (entry.value() == null) {
            out.writeLong(entry.page());
        } else {
            rows.serialize(entry.value(), out);
        }
    }

    @Override
    public List<Entry<T>> deserialize(DataInputView in) throws IOException {
        List<Entry<T>> page = new ArrayList<>();
        for (int size = in.readUnsignedShort(); size > 0; size--) {
            page.add(readEntry(in));
        }
        return page;
    }

    Entry<T> readEntry(DataInputView in) throws IOException {
        int kind = in.readByte();
        long time = in.readLong();
        return kind == LINK
                ? new Entry<>(time, null, false, in.readLong())
                : new Entry<>(time, rows.deserialize(in), kind == MATCHED_ROW, 0);
    }

    @Override
    public TypeSerializer<List<Entry<T>>> duplicate() {
        return new PageSerializer<>(rows.duplicate());
    }

    @Override
    TypeSerializer<?>[] nested() {
        return new TypeSerializer<?>[] {rows};
    }

    @Override
    public TypeSerializerSnapshot<List<Entry<T>>> snapshotConfiguration() {
        return new Snapshot<>(this);
    }

    /** Savepoints name this class, so it must not be moved or renamed. */
    public static final class Snapshot<T> extends CompositeTypeSerializerSnapshot<List<Entry<T>>, PageSerializer<T>> {

        public Snapshot() {}

        Snapshot(PageSerializer<T> serializer) {
            super(serializer);
        }

        @Override
        protected int getCurrentOuterSnapshotVersion() {
            return FORMAT_VERSION;
        }

        @Override
        protected TypeSerializer<?>[] getNestedSerializers(PageSerializer<T> serializer) {
            return serializer.nested();
        }

        @Override
        @SuppressWarnings("unchecked")
        protected PageSerializer<T> createOuterSerializerWithNestedSerializers(TypeSerializer<?>[] nested) {
            return new PageSerializer<>((TypeSerializer<T>) nested[0]);
        }
    }
}
