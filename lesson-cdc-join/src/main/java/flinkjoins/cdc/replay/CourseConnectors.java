package flinkjoins.cdc.replay;

import static java.util.Objects.requireNonNull;

import flinkjoins.rows.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.module.Module;
import org.jspecify.annotations.Nullable;

/** The connector {@code 'course'} stands in for Kafka's, and {@code 'course-database'} for JDBC's. */
final class CourseConnectors implements Module, DynamicTableSourceFactory, DynamicTableSinkFactory {
    static final String DATABASE = "course-database";

    /** An input's changes, as they flow and all at once. */
    record Input(DataStream<ChangeEvent> stream, List<ChangeEvent> changes) {}

    private final Map<String, Input> inputs;
    private @Nullable PrintedTable sink;

    CourseConnectors(Map<String, Input> inputs) {
        this.inputs = inputs;
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        Map<String, String> options = context.getCatalogTable().getOptions();
        Input input = inputs.get(options.getOrDefault("input", ""));
        String connector = options.get("connector");
        String format = options.get("format");
        if (input != null && DATABASE.equals(connector)) {
            return new LookupTable(input.changes(), format("json", context), context.getPhysicalRowDataType());
        } else if (input != null && factoryIdentifier().equals(connector) && format != null) {
            return new ChangeTable(input.stream(), format(format, context), context.getPhysicalRowDataType());
        }
        throw new BadInputException("a table to read needs 'input' = 'orders' or 'customers', and either 'connector' ="
                + " 'course' with a 'format', or 'connector' = 'course-database'");
    }

    private static DecodingFormat<DeserializationSchema<RowData>> format(String name, Context context) {
        return FactoryUtil.discoverFactory(context.getClassLoader(), DeserializationFormatFactory.class, name)
                .createDecodingFormat(context, new Configuration());
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        if (!DATABASE.equals(context.getCatalogTable().getOptions().get("connector"))) {
            throw new BadInputException("a table to insert into needs 'connector' = 'course-database'");
        }
        sink = new PrintedTable(context.getPhysicalRowDataType(), context.getPrimaryKeyIndexes());
        return sink;
    }

    /** The table that the job inserts into. */
    PrintedTable sink() {
        return requireNonNull(sink);
    }

    @Override
    public Optional<DynamicTableSourceFactory> getTableSourceFactory() {
        return Optional.of(this);
    }

    @Override
    public Optional<DynamicTableSinkFactory> getTableSinkFactory() {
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
}
