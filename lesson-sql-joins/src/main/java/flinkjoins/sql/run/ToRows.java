package flinkjoins.sql.run;

import flinkjoins.rows.BadInputException;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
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

    /**
     * Keeps a query clear of two places where Flink SQL would lose rows.
     *
     * @param ahead how much later {@code rowtime} is than the rows' time
     * @param localDays the zone of the query's windows, if they are whole days outside UTC
     */
    record Times(long ahead, @Nullable ZoneId localDays) implements Serializable {
        long watermark(long given) {
            if (localDays == null) {
                return given + ahead;
            }
            // Where clocks once went back at midnight, SQL ends the day at the first 23:59:59.999. So it is told of no
            // time after the last midnight.
            LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(given + 1), localDays);
            return day.atStartOfDay(localDays).toInstant().toEpochMilli() - 1;
        }
    }

    private final Class<T> type;
    private final String[] columns;
    private final DynamicTableSource.DataStructureConverter converter;
    private final Times times;
    private transient @Nullable Method[] fields;

    ToRows(Class<T> type, List<String> columns, DynamicTableSource.DataStructureConverter converter, Times times) {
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
        long time = record.getTimestamp() + times.ahead();
        Row row = new Row(fields.length);
        for (int i = 0; i < fields.length; i++) {
            Method field = fields[i];
            row.setField(i, field == null ? Instant.ofEpochMilli(time) : field.invoke(record.getValue()));
        }
        output.collect(new StreamRecord<>((RowData) converter.toInternal(row), time));
    }

    @Override
    public void processWatermark(Watermark mark) {
        output.emitWatermark(
                mark.equals(Watermark.MAX_WATERMARK) ? mark : new Watermark(times.watermark(mark.getTimestamp())));
    }
}
