package flinkjoins.cdc.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.rows.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsSourceWatermark;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.Collector;

/** A table that hands each line of an input to one of Flink's formats, as the Kafka connector does with each record. */
final class ChangeTable implements ScanTableSource, SupportsReadingMetadata, SupportsSourceWatermark {
    private final DataStream<ChangeEvent> changes;
    private final DecodingFormat<DeserializationSchema<RowData>> format;
    private final DataType physical;
    private DataType produced;
    private List<String> metadata = List.of();

    ChangeTable(
            DataStream<ChangeEvent> changes, DecodingFormat<DeserializationSchema<RowData>> format, DataType physical) {
        this.changes = changes;
        this.format = format;
        this.physical = physical;
        this.produced = physical;
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext scan) {
        if (!listReadableMetadata().isEmpty()) {
            format.applyReadableMetadata(metadata);
        }
        FlatMapFunction<ChangeEvent, RowData> decode = new Decode(format.createRuntimeDecoder(scan, physical));
        return new DataStreamScanProvider() {
            @Override
            public DataStream<RowData> produceDataStream(ProviderContext context, StreamExecutionEnvironment env) {
                // In the job's own environment, the operator would be added each time that a plan is made.
                return new DataStream<>(new StreamExecutionEnvironment(), changes.getTransformation())
                        .flatMap(decode, scan.<RowData>createTypeInformation(produced))
                        .setParallelism(1);
            }

            @Override
            public boolean isBounded() {
                return false;
            }
        };
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return format.getChangelogMode();
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
        return format.listReadableMetadata();
    }

    @Override
    public void applyReadableMetadata(List<String> keys, DataType withMetadata) {
        metadata = keys;
        produced = withMetadata;
    }

    /** The stream has its watermarks already. */
    @Override
    public void applySourceWatermark() {}

    @Override
    public DynamicTableSource copy() {
        ChangeTable copy = new ChangeTable(changes, format, physical);
        copy.applyReadableMetadata(metadata, produced);
        return copy;
    }

    @Override
    public String asSummaryString() {
        return "course";
    }

    /** The rows that a format makes of a change, or of a part of it. */
    static List<RowData> decode(DeserializationSchema<RowData> decoder, ChangeEvent change, String json) {
        List<RowData> rows = new ArrayList<>();
        try {
            decoder.deserialize(json.getBytes(UTF_8), new ListCollector<>(rows));
            return rows;
        } catch (IOException e) {
            throw BadInputException.of(change.label(), "has a value that does not fit its column's type in tables.sql");
        }
    }

    private static final class Decode extends RichFlatMapFunction<ChangeEvent, RowData> {
        private static final long serialVersionUID = 1L;

        private final DeserializationSchema<RowData> decoder;

        Decode(DeserializationSchema<RowData> decoder) {
            this.decoder = decoder;
        }

        @Override
        public void open(OpenContext context) throws Exception {
            decoder.open(null); // The JSON formats need no context.
        }

        @Override
        public void flatMap(ChangeEvent change, Collector<RowData> out) {
            decode(decoder, change, change.json()).forEach(out::collect);
        }
    }
}
