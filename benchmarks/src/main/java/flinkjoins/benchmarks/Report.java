package flinkjoins.benchmarks;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import com.alibaba.fastjson2.JSONWriter;
import flinkjoins.benchmarks.Bench.Figures;
import flinkjoins.benchmarks.Bench.Result;
import flinkjoins.benchmarks.Suite.Lineup;
import java.util.List;
import java.util.Locale;

/** The figures as Markdown tables, in thousands of rows a second and in kilobytes, and as JSON. */
final class Report {
    static final String COMPARISONS = """
            | baseline        | workload                | back end |      rows | theirs k/s | ours k/s | no join k/s |  ratio | theirs kB | ours kB |
            | --------------- | ----------------------- | -------- | --------: | ---------: | -------: | ----------: | -----: | --------: | ------: |
            """;
    static final String LINEUPS = """
            | join         | workload               | back end |      rows |    k/s |     kB |
            | ------------ | ---------------------- | -------- | --------: | -----: | -----: |
            """;

    private Report() {}

    static String line(Result result) {
        return String.format(
                Locale.ROOT,
                "| %-15s | %-23s | %-8s | %,9d | %,10.1f | %,8.0f | %,11.0f | %6.1f | %,9d | %,7d |%n",
                result.baseline(),
                result.setting().workload().name(),
                result.setting().backend(),
                result.setting().rows(),
                result.theirs().rowsPerSecond() / 1000,
                result.ours().rowsPerSecond() / 1000,
                result.limit().rowsPerSecond() / 1000,
                result.ratio(),
                result.theirs().checkpointBytes() / 1000,
                result.ours().checkpointBytes() / 1000);
    }

    static String lines(Lineup lineup, List<Figures> figures) {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < figures.size(); i++) {
            lines.append(String.format(
                    Locale.ROOT,
                    "| %-12s | %-22s | %-8s | %,9d | %,6.0f | %,6d |%n",
                    lineup.jobs().get(i).getKey(),
                    lineup.setting().workload().name(),
                    lineup.setting().backend(),
                    lineup.setting().rows(),
                    figures.get(i).rowsPerSecond() / 1000,
                    figures.get(i).checkpointBytes() / 1000));
        }
        return lines.toString();
    }

    static String json(List<Result> results) {
        List<JSONObject> objects = results.stream()
                .map(result -> JSONObject.of(
                        "workload", result.setting().workload().name(),
                        "backend", result.setting().backend(),
                        "baseline", result.baseline(),
                        "ratio", result.ratio()))
                .toList();
        return JSON.toJSONString(objects, JSONWriter.Feature.PrettyFormat) + "\n";
    }
}
