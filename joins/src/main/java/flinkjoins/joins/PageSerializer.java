package flinkjoins.joins;

import flinkjoins.joins.Page.Entry;
import flinkjoins.joins.Page.Link;
import flinkjoins.joins.Page.Row;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes a page as its number of entries, then for each its kind, its time, and the row or the linked page's id. */
final class PageSerializer<T> extends StateSerializer<Page<T>> {
    private static final long serialVersionUID = 1L;

    private static final int ROW = 0;
    private static final int MATCHED_ROW = 1;
    private static final int LINK = 2;

    final TypeSerializer<T> rows;

    PageSerializer(TypeSerializer<T> rows) {
        this.rows = rows;
    }

    @Override
    public void serialize(Page<T> page, DataOutputView out) throws IOException {
        out.writeShort(page.size());
        for (int i = 0; i < page.size(); i++) {
            writeEntry(page.get(i), out);
        }
    }

    void writeEntry(Entry<T> entry, DataOutputView out) throws IOException {
        if (entry instanceof Row<T> row) {
            out.writeByte(row.matched ? MATCHED_ROW : ROW);
            out.writeLong(row.time);
            rows.serialize(row.value, out);
        } else {
            out.writeByte(LINK);
            out.writeLong(entry.time);
            out.writeLong(((Link<T>) entry).id);
        }
    }

    @Override
    public Page<T> deserialize(DataInputView in) throws IOException {
        Page<T> page = new Page<>();
        readInto(page, in);
        return page;
    }

    void readInto(Page<T> page, DataInputView in) throws IOException {
        int size = in.readUnsignedShort();
        for (int i = 0; i < size; i++) {
            page.insert(i, readEntry(in));
        }
    }

    Entry<T> readEntry(DataInputView in) throws IOException {
        int kind = in.readByte();
        long time = in.readLong();
        if (kind == LINK) {
            return new Link<>(time, in.readLong());
        }
        Row<T> row = new Row<>(time, rows.deserialize(in));
        row.matched = kind == MATCHED_ROW;
        return row;
    }

    @Override
    public Page<T> copy(Page<T> from) {
        return from.copyTo(new Page<>());
    }

    @Override
    public Page<T> createInstance() {
        return new Page<>();
    }

    @Override
    public TypeSerializer<Page<T>> duplicate() {
        return new PageSerializer<>(rows.duplicate());
    }

    @Override
    TypeSerializer<?>[] nested() {
        return new TypeSerializer<?>[] {rows};
    }

    @Override
    public TypeSerializerSnapshot<Page<T>> snapshotConfiguration() {
        return new Snapshot<>(this);
    }

    /** Savepoints name this class, so it must not be moved or renamed. */
    public static final class Snapshot<T> extends CompositeTypeSerializerSnapshot<Page<T>, PageSerializer<T>> {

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
