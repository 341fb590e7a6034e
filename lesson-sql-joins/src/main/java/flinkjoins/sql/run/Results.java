package flinkjoins.sql.run;

import flinkjoins.common.model.Event;
import flinkjoins.common.rule.KeyTimes;
import flinkjoins.common.rule.Mark;
import flinkjoins.common.rule.Rule;
import flinkjoins.common.rule.Side;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Row;

/** Reads a query's rows, and gives each the time by which the DataStream lessons sort the same result. */
final class Results extends AbstractStreamOperator<Change> implements OneInputStreamOperator<Row, Change> {
    private static final long serialVersionUID = 1L;

    private final Rule rule;
    private final boolean foldsChangelog;
    private final long watermarkLag;
    private transient Map<Change, Integer> alone;

    /**
     * Makes the operator.
     *
     * @param foldsChangelog whether rows without a partner wait for the end of the input, as they may yet be deleted. A
     *     pair never is, since neither table loses a row.
     */
    Results(Rule rule, boolean foldsChangelog, long watermarkLag) {
        this.rule = rule;
        this.foldsChangelog = foldsChangelog;
        this.watermarkLag = watermarkLag;
    }

    @Override
    public void open() {
        alone = new HashMap<>();
    }

    @Override
    public void processElement(StreamRecord<Row> record) {
        Change change = Change.of(record.getValue());
        if (foldsChangelog && !change.isPair()) {
            alone.merge(new Change(true, change.row()), change.insert() ? 1 : -1, (a, b) -> a + b == 0 ? null : a + b);
        } else {
            output.collect(new StreamRecord<>(change, timeOf(change)));
        }
    }

    private long timeOf(Change change) {
        Event left = change.left();
        Event right = change.right();
        boolean waitsForWatermark = rule.shape() == Rule.Shape.WINDOWS || rule.shape() == Rule.Shape.VERSIONS;
        if (left != null && right != null && !waitsForWatermark) {
            return Math.max(left.time().toEpochMilli(), right.time().toEpochMilli());
        } else if (!change.insert()) {
            return Long.MIN_VALUE; // before the pair that replaces it
        }
        Event row = change.either();
        return rule.deadline(
                Mark.of(left != null ? Side.LEFT : Side.RIGHT, row, row.time().toEpochMilli()), new KeyTimes());
    }

    @Override
    public void processWatermark(Watermark mark) {
        if (mark.equals(Watermark.MAX_WATERMARK)) {
            alone.forEach((change, count) -> {
                for (int i = 0; i < count; i++) {
                    output.collect(new StreamRecord<>(change, Long.MAX_VALUE));
                }
            });
            alone.clear();
            output.emitWatermark(mark);
        } else {
            output.emitWatermark(new Watermark(mark.getTimestamp() - watermarkLag));
        }
    }
}
