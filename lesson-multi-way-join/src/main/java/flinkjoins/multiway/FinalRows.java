package flinkjoins.multiway;

import static java.util.Objects.requireNonNull;

import flinkjoins.rows.JsonLine;
import java.util.Collections;
import java.util.HashMap;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** Stands in for a sink that can take rows back: emits, as JSON, the rows of a changelog that stand at its end. */
final class FinalRows extends AbstractStreamOperator<String> implements OneInputStreamOperator<Row, String> {
    private static final long serialVersionUID = 1L;

    private final HashMap<String, Integer> copies = new HashMap<>();

    @Override
    public void processElement(StreamRecord<Row> change) {
        Row row = change.getValue();
        JsonLine line = new JsonLine();
        requireNonNull(row.getFieldNames(true)).forEach(column -> line.with(column, row.getField(column)));
        boolean adds = row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER;
        copies.merge(line.end(), adds ? 1 : -1, Integer::sum);
    }

    @Override
    public void finish() {
        copies.forEach((line, count) ->
                Collections.nCopies(count, line).forEach(copy -> output.collect(new StreamRecord<>(copy))));
    }
}
