package flinkjoins.multiway.metrics;

import flinkjoins.rows.Durations;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.flink.api.common.JobID;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** A metric reporter, as for Prometheus, that keeps the operators' metrics in this JVM until the lesson reads them. */
public final class Reporter implements MetricReporter, MetricReporterFactory {
    private record Subtask(String job, String operator, int index) {}

    private static final Map<Subtask, Map<String, Metric>> METRICS = new ConcurrentHashMap<>();

    /** The metrics of a job's joins, which are the operators that count the rows they hold. */
    static List<SubtaskMetrics> take(JobID job, long clock) {
        List<SubtaskMetrics> joins = METRICS.entrySet().stream()
                .filter(each -> each.getKey().job().equals(job.toString()))
                .filter(each -> each.getValue().keySet().stream().anyMatch(Reporter::countsRowsHeld))
                .map(each -> read(each.getKey(), each.getValue(), clock))
                .sorted(Comparator.comparing(SubtaskMetrics::join).reversed().thenComparing(SubtaskMetrics::subtask))
                .toList();
        METRICS.keySet().removeIf(subtask -> subtask.job().equals(job.toString()));
        return joins;
    }

    private static SubtaskMetrics read(Subtask subtask, Map<String, Metric> metrics, long clock) {
        long watermark = sum(metrics, "currentInputWatermark"::equals);
        return new SubtaskMetrics(
                subtask.operator(),
                subtask.index(),
                sum(metrics, "numRecordsIn"::equals),
                sum(metrics, Reporter::countsRowsHeld),
                watermark == Long.MIN_VALUE ? null : Durations.format(Math.floorDiv(clock - watermark, 1_000) * 1_000));
    }

    private static boolean countsRowsHeld(String name) {
        return name.endsWith("RowsHeld");
    }

    private static long sum(Map<String, Metric> metrics, Predicate<String> names) {
        return metrics.entrySet().stream()
                .filter(each -> names.test(each.getKey()))
                .mapToLong(each -> each.getValue() instanceof Gauge<?> gauge
                        ? ((Number) gauge.getValue()).longValue()
                        : ((Counter) each.getValue()).getCount())
                .sum();
    }

    @Override
    public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        Map<String, String> scope = group.getAllVariables();
        String operator = scope.get("<operator_name>");
        String index = scope.get("<subtask_index>");
        if (operator != null && index != null) {
            Subtask subtask = new Subtask(String.valueOf(scope.get("<job_id>")), operator, Integer.parseInt(index));
            METRICS.computeIfAbsent(subtask, absent -> new ConcurrentHashMap<>())
                    .put(name, metric);
        }
    }

    @Override
    public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {
        // A subtask's metrics are read after it has finished.
    }

    @Override
    public MetricReporter createMetricReporter(Properties properties) {
        return this;
    }

    @Override
    public void open(MetricConfig config) {}

    @Override
    public void close() {}
}
