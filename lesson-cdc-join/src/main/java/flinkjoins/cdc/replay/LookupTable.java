package flinkjoins.cdc.replay;

import com.alibaba.fastjson2.JSON;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.DataType;

/** Answers a lookup join as a database would that has been through all the changes. */
record LookupTable(List<ChangeEvent> changes, DecodingFormat<DeserializationSchema<RowData>> json, DataType columns)
        implements LookupTableSource {

    @Override
    public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
        Map<String, ChangeEvent> latest = new LinkedHashMap<>();
        changes.forEach(change -> latest.put(change.id(), change));
        return LookupFunctionProvider.of(new Find(
                latest.values().stream().filter(change -> !change.deletes()).toArray(ChangeEvent[]::new),
                json.createRuntimeDecoder(context, columns),
                Stream.of(context.getKeys()).mapToInt(path -> path[0]).toArray()));
    }

    @Override
    public DynamicTableSource copy() {
        return this;
    }

    @Override
    public String asSummaryString() {
        return CourseConnectors.DATABASE;
    }

    /** Public, since Flink calls it from generated code. */
    public static final class Find extends LookupFunction {
        private static final long serialVersionUID = 1L;

        private final ChangeEvent[] latest;
        private final DeserializationSchema<RowData> decoder;
        private final int[] keyColumns;
        private transient List<RowData> rows = List.of();

        Find(ChangeEvent[] latest, DeserializationSchema<RowData> decoder, int[] keyColumns) {
            this.latest = latest;
            this.decoder = decoder;
            this.keyColumns = keyColumns;
        }

        @Override
        public void open(FunctionContext context) throws Exception {
            decoder.open(null);
            rows = Stream.of(latest)
                    .map(change -> ChangeTable.decode(
                                    decoder,
                                    change,
                                    JSON.parseObject(change.json()).getString("after"))
                            .getFirst())
                    .toList();
        }

        @Override
        public Collection<RowData> lookup(RowData key) {
            return rows.stream()
                    .filter(row -> IntStream.range(0, keyColumns.length)
                            .allMatch(i -> !key.isNullAt(i) && field(key, i).equals(field(row, keyColumns[i]))))
                    .toList();
        }

        private static Object field(RowData row, int column) {
            return ((GenericRowData) row).getField(column);
        }
    }
}
