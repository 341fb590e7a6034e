package flinkjoins.cdc.replay;

import static java.util.Objects.requireNonNull;

import flinkjoins.runner.source.InputStreams;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** A sink whose rows go to the lesson's output. With a primary key it is an upsert sink, as JDBC's is. */
public final class PrintedTable implements DynamicTableSink {
    /** A line of output and, for a temporal join's explanation, the changes that it was made of. */
    public record Line(
            String json,
            @Nullable ChangeEvent order,
            @Nullable ChangeEvent customer) {}

    private final DataType columns;
    private final int[] key;
    private boolean insertOnly;
    private @Nullable DataStructureConverter converter;
    private @Nullable Transformation<RowData> rows;

    PrintedTable(DataType columns, int[] key) {
        this.columns = columns;
        this.key = key;
    }

    @Override
    public ChangelogMode getChangelogMode(ChangelogMode offered) {
        // The planner asks with the kinds that the query gives, and again with all kinds.
        insertOnly |= offered.containsOnly(RowKind.INSERT);
        return key.length > 0 ? ChangelogMode.upsert(false) : ChangelogMode.all();
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
        converter = context.createDataStructureConverter(columns);
        return new DataStreamSinkProvider() {
            @Override
            public DataStreamSink<?> consumeDataStream(ProviderContext provider, DataStream<RowData> stream) {
                rows = stream.getTransformation();
                // In the job's own environment, the sink would be added each time that a plan is made.
                return new DataStream<>(new StreamExecutionEnvironment(), rows).sinkTo(new DiscardingSink<>());
            }
        };
    }

    /** Whether the query has an operator of this kind, such as TemporalJoin. */
    boolean follows(String operator) {
        return requireNonNull(rows).getTransitivePredecessors().stream()
                .anyMatch(step -> step.getName().startsWith(operator + "["));
    }

    /** Whether each row shows which order met which version of its customer. */
    boolean showsVersions() {
        return insertOnly && DataType.getFieldNames(columns).containsAll(List.of("order_id", "address_since"));
    }

    /** Every row that the sink gets, or else the table that those rows leave behind. */
    DataStream<Line> lines(StreamExecutionEnvironment env, boolean changelog, AddressOfTheDay versions) {
        boolean folds = !changelog && !(insertOnly && key.length == 0);
        return InputStreams.chain(
                new DataStream<>(env, requireNonNull(rows)),
                "Apply the changelog",
                TypeInformation.of(Line.class),
                new ApplyChangelog(
                        requireNonNull(converter), key, changelog, folds, showsVersions() ? versions : null));
    }

    @Override
    public DynamicTableSink copy() {
        return this;
    }

    @Override
    public String asSummaryString() {
        return CourseConnectors.DATABASE;
    }
}
