package flinkjoins.sql.run;

import flinkjoins.rows.BadInputException;
import java.lang.reflect.Method;
import java.time.Instant;
import java.util.List;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Makes a table's rows from records: {@code rowtime} is the timestamp, and any other column the field of its name. */
final class ToRows<T> extends AbstractStreamOperator<RowData> implements OneInputStreamOperator<T, RowData> {
    private static final long serialVersionUID = 1L;

    private final Class<T> type;
    private final String[] columns;
    private final DynamicTableSource.DataStructureConverter converter;
    private final TableTimes times;
    private transient @Nullable Method[] fields;

    ToRows(Class<T> type, List<String> columns, DynamicTableSource.DataStructureConverter converter, TableTimes times) {
        this.type = type;
        this.columns = columns.toArray(String[]::new);
        this.converter = converter;
        this.times = times;
    }

    @Override
    public void open() {
        converter.open(RuntimeConverter.Context.create(getUserCodeClassloader()));
        fields = new Method[columns.length];
        for (int i = 0; i < columns.length; i++) {
            try {
                fields[i] = columns[i].equals("rowtime") ? null : type.getMethod(columns[i]);
            } catch (NoSuchMethodException e) {
                throw new BadInputException(type.getSimpleName() + " has no field for the column " + columns[i]);
            }
        }
    }

    @Override
    public void processElement(StreamRecord<T> record) throws ReflectiveOperationException {
        long time = times.timestamp(record.getTimestamp());
        Row row = new Row(fields.length);
        for (int i = 0; i < fields.length; i++) {
            Method field = fields[i];
            row.setField(i, field == null ? Instant.ofEpochMilli(time) : field.invoke(record.getValue()));
        }
        output.collect(new StreamRecord<>(converted(row), time));
    }

    private RowData converted(Row row) {
        try {
            return (RowData) converter.toInternal(row);
        } catch (ClassCastException e) {
            throw new BadInputException(
                    "a table of " + type.getSimpleName() + " has a column of the wrong type; declare"
                            + " text as STRING, an amount as DECIMAL, and a time as TIMESTAMP_LTZ(3)");
        }
    }

    @Override
    public void processWatermark(Watermark mark) {
        output.emitWatermark(
                mark.equals(Watermark.MAX_WATERMARK) ? mark : new Watermark(times.watermark(mark.getTimestamp())));
    }
}
