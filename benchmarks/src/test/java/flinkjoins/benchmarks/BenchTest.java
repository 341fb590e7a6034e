package flinkjoins.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import flinkjoins.benchmarks.Bench.Result;
import flinkjoins.benchmarks.Suite.Comparison;
import flinkjoins.benchmarks.Suite.Rivals;
import flinkjoins.benchmarks.Suite.Setting;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Checks what the benchmarks compare, not how fast it is. */
class BenchTest {
    private static final Setting SMALL =
            new Setting(Workload.of("small", Workload.atRandom(50), -20, 30, 100), "hashmap", 1_000);

    @AutoClose
    private static Bench bench;

    @BeforeAll
    static void start() throws Exception {
        bench = new Bench(1);
    }

    @Test
    void jobsThatAgreeAreReported() throws Exception {
        Result result = bench.compare(new Comparison(SMALL, new Rivals("intervalJoin", Job::builtIn, Job::inner)));

        assertThat(result.ours().answer().count()).isPositive();
        assertThat(result.ours().checkpointBytes()).isGreaterThan(result.limit().checkpointBytes());
        JSONObject json = JSON.parseArray(Report.json(List.of(result))).getJSONObject(0);
        assertThat(json)
                .containsOnlyKeys("workload", "backend", "baseline", "ratio")
                .containsValues("small", "hashmap", "intervalJoin");
        assertThat(json.getDoubleValue("ratio")).isEqualTo(result.ratio());
    }

    @Test
    void jobsThatDisagreeFailTheRun() {
        assertThatThrownBy(() -> bench.compare(new Comparison(SMALL, new Rivals("wrong", Job::builtIn, Job::left))))
                .hasMessageContaining("Results differ in small on hashmap");
    }
}
