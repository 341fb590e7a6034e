package flinkjoins.sql.run;

import flinkjoins.runner.source.InputStreams;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsSourceWatermark;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.module.Module;
import org.apache.flink.table.types.DataType;

/** The connector {@code 'course'}: a table whose {@code 'input'} is one of the lesson's streams. */
final class CourseConnector implements DynamicTableSourceFactory, Module {
    private final Map<String, DataStream<?>> inputs;

    /** What the tables make of their streams' time. It can be set until the query is turned into a stream. */
    TableTimes times = new TableTimes(false, 0, null);

    CourseConnector(Map<String, DataStream<?>> inputs) {
        this.inputs = inputs;
    }

    @Override
    public Optional<DynamicTableSourceFactory> getTableSourceFactory() {
        return Optional.of(this);
    }

    @Override
    public String factoryIdentifier() {
        return "course";
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        Map<String, String> options = context.getCatalogTable().getOptions();
        DataStream<?> rows = inputs.get(options.getOrDefault("input", ""));
        if (rows == null || !factoryIdentifier().equals(options.get("connector"))) {
            throw new ValidationException(
                    "a table here needs 'connector' = 'course', and 'input' = 'orders' or 'rates'");
        }
        return new Scan<>(rows, context.getPhysicalRowDataType());
    }

    private final class Scan<T> implements ScanTableSource, SupportsSourceWatermark {
        private final DataStream<T> rows;
        private final DataType columns;

        Scan(DataStream<T> rows, DataType columns) {
            this.rows = rows;
            this.columns = columns;
        }

        @Override
        public ScanRuntimeProvider getScanRuntimeProvider(ScanContext scan) {
            return new DataStreamScanProvider() {
                @Override
                public DataStream<RowData> produceDataStream(ProviderContext context, StreamExecutionEnvironment env) {
                    ToRows<T> toRows = new ToRows<>(
                            rows.getType().getTypeClass(),
                            DataType.getFieldNames(columns),
                            scan.createDataStructureConverter(columns),
                            times);
                    // In the job's own environment, the operator would be added each time that a plan is made.
                    DataStream<T> apart = new DataStream<>(new StreamExecutionEnvironment(), rows.getTransformation());
                    return InputStreams.chain(apart, "To rows", scan.<RowData>createTypeInformation(columns), toRows);
                }

                @Override
                public boolean isBounded() {
                    return false;
                }
            };
        }

        /** The stream has its watermarks already. */
        @Override
        public void applySourceWatermark() {}

        @Override
        public ChangelogMode getChangelogMode() {
            return ChangelogMode.insertOnly();
        }

        @Override
        public DynamicTableSource copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return factoryIdentifier();
        }
    }
}
