package flinkjoins.cdc.replay;

import static java.util.Objects.requireNonNull;

import flinkjoins.cdc.replay.PrintedTable.Line;
import flinkjoins.rows.JsonLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.sink.DynamicTableSink.DataStructureConverter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Turns a sink's rows into lines. If it folds them, it keeps the table that they make until the input ends. */
final class ApplyChangelog extends AbstractStreamOperator<Line> implements OneInputStreamOperator<RowData, Line> {
    private static final long serialVersionUID = 1L;

    private final DataStructureConverter converter;
    private final int[] key;
    private final boolean showsKinds;
    private final boolean folds;
    private final @Nullable AddressOfTheDay versions;
    private transient Map<Object, List<Line>> table;
    private long received;

    ApplyChangelog(
            DataStructureConverter converter,
            int[] key,
            boolean showsKinds,
            boolean folds,
            @Nullable AddressOfTheDay versions) {
        this.converter = converter;
        this.key = key;
        this.showsKinds = showsKinds;
        this.folds = folds;
        this.versions = versions;
    }

    @Override
    public void open() {
        converter.open(RuntimeConverter.Context.create(getUserCodeClassloader()));
        table = new HashMap<>();
    }

    @Override
    public void processElement(StreamRecord<RowData> record) {
        Row row = (Row) requireNonNull(converter.toExternal(record.getValue()));
        JsonLine json = showsKinds ? new JsonLine().with("kind", row.getKind().shortString()) : new JsonLine();
        requireNonNull(row.getFieldNames(true)).forEach(column -> json.with(column, row.getField(column)));
        Line line = versions == null ? new Line(json.end(), null, null) : versions.trace(json.end(), row);
        if (folds) {
            apply(row, line);
        } else {
            // The lines of a step are sorted by timestamp. Rows without one keep the order in which they came.
            output.collect(new StreamRecord<>(line, record.hasTimestamp() ? record.getTimestamp() : received++));
        }
    }

    private void apply(Row row, Line line) {
        Object identity = key.length == 0
                ? line.json()
                : IntStream.of(key).mapToObj(row::getField).toList();
        List<Line> copies = table.computeIfAbsent(identity, absent -> new ArrayList<>());
        boolean adds = row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER;
        if (!copies.isEmpty() && (key.length > 0 || !adds)) {
            copies.remove(0);
        }
        if (adds) {
            copies.add(line);
        }
    }

    @Override
    public void finish() {
        table.values().forEach(copies -> copies.forEach(line -> output.collect(new StreamRecord<>(line))));
    }
}
