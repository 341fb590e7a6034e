package flinkjoins.common.run;

import flinkjoins.common.data.Dataset;
import flinkjoins.common.feed.Focus;
import flinkjoins.common.feed.Plan;
import flinkjoins.common.feed.Report;
import flinkjoins.common.feed.Streams;
import flinkjoins.common.model.Event;
import flinkjoins.common.model.Joined;
import flinkjoins.common.rule.Mark;
import flinkjoins.common.rule.Side;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Completes a lesson's Flink job with its printing end, and runs it. */
final class Job {

    private Job() {}

    static Configuration settings(Plan<?, ?> plan, int parallelism) {
        Map<String, String> settings = new HashMap<>(Map.of(
                "parallelism.default", Integer.toString(parallelism),
                "pipeline.generic-types", "false",
                // The rows are immutable, so operators in one thread need not copy them.
                "pipeline.object-reuse", "true",
                // The inputs cannot be rewound, so a restart would print results twice.
                "restart-strategy.type", "none",
                "collect-sink.batch-size.max", "8 mb"));
        if (plan.scripted()) {
            settings.put("execution.checkpointing.interval", "10 ms");
            // The sink puts up to two batches of results into each checkpoint, where Flink allows it 5 MB.
            settings.put("collect-sink.batch-size.max", "2 mb");
        }
        return Configuration.fromMap(settings);
    }

    @SuppressWarnings("try") // Flink declares the iterator to throw any exception on closing.
    static <O extends Joined> void run(
            Streams<?, ?> streams,
            DataStream<O> results,
            Dataset.Format<O> format,
            Plan<?, ?> plan,
            ZoneId zone,
            Printer printer)
            throws Exception {
        // The last operator of a window join cannot be given a name in the usual way on Flink 1.20.
        if (results.getTransformation().getName().endsWith("Windows")) {
            results.getTransformation()
                    .setName("Join " + plan.left().kind().plural() + " and "
                            + plan.right().kind().plural());
        }
        DataStream<Report.Result> lines = results.process(
                        new Formatter<>(format, zone, plan), Types.POJO(Report.Result.class))
                .setParallelism(results.getParallelism())
                .name("Write JSON");
        DataStream<byte[]> reports = Streams.chain(
                lines, "Sort results", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO, new Sorter(plan));
        try (CloseableIterator<byte[]> received =
                reports.union(streams.reports()).executeAndCollect(plan.rule().describe())) {
            printer.start();
            while (received.hasNext()) {
                printer.accept(Report.of(received.next()));
            }
        }
        printer.finish();
    }

    /** Writes a result as JSON in the join's own thread, so that its rows need not travel any further. */
    private static final class Formatter<O extends Joined> extends ProcessFunction<O, Report.Result> {
        private static final long serialVersionUID = 1L;

        private final Dataset.Format<O> format;
        private final ZoneId zone;
        private final Plan<?, ?> plan;

        Formatter(Dataset.Format<O> format, ZoneId zone, Plan<?, ?> plan) {
            this.format = format;
            this.zone = zone;
            this.plan = plan;
        }

        @Override
        public void processElement(O result, Context context, Collector<Report.Result> out) {
            boolean explained = isInFocus(Side.LEFT, result.left()) || isInFocus(Side.RIGHT, result.right());
            out.collect(new Report.Result(
                    format.line(result, zone),
                    Objects.requireNonNullElse(context.timestamp(), Long.MAX_VALUE),
                    explained ? mark(Side.LEFT, result.left()) : null,
                    explained ? mark(Side.RIGHT, result.right()) : null));
        }

        private boolean isInFocus(Side side, @Nullable Event row) {
            Focus focus = plan.focus();
            return focus != null && row != null && focus.contains(row.key(), plan.timeOf(side, row));
        }

        private @Nullable Mark mark(Side side, @Nullable Event row) {
            return row == null ? null : Mark.of(side, row, plan.timeOf(side, row));
        }
    }
}
