package flinkjoins.multiway.metrics;

import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** A metric reporter, as for Prometheus, that keeps a job's metrics in this JVM until the lesson reads them. */
public final class Reporter implements MetricReporter, MetricReporterFactory {
    /** The metrics of each run, by the name that the run has given its reporter. */
    static final Map<String, Readings> RUNS = new ConcurrentHashMap<>();

    private Readings readings = new Readings();

    static Map<String, String> settings(String run) {
        return Map.of(
                "metrics.reporter.lesson.factory.class", Reporter.class.getName(), "metrics.reporter.lesson.run", run);
    }

    @Override
    public MetricReporter createMetricReporter(Properties properties) {
        return new Reporter();
    }

    @Override
    public void open(MetricConfig config) {
        readings = RUNS.computeIfAbsent(config.getString("run", ""), absent -> new Readings());
    }

    @Override
    public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        if (metric instanceof Gauge<?> gauge) {
            readings.of(group).put(name, gauge);
        } else if (metric instanceof Counter counter) {
            readings.of(group).put(name, counter::getCount);
        }
    }

    /** A task's busy time goes on growing after the task has ended, so that one is fixed here. */
    @Override
    public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {
        if (name.equals(Readings.BUSY) && metric instanceof Gauge<?> gauge) {
            Object last = gauge.getValue();
            readings.of(group).put(name, () -> last);
        }
    }

    @Override
    public void close() {}
}
