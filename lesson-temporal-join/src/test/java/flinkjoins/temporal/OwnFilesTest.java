package flinkjoins.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A user's own orders and rates give the right price, or a refusal that names the cause. */
class OwnFilesTest {
    private static Run run(String orders, String rates, String options) {
        return Run.of(
                TemporalLesson::main,
                Inputs.of("orderNo,currency,total,time\n" + orders, "from,to,rate,time\n" + rates) + options);
    }

    @Test
    void aRateIsThePriceOfOneToInFrom() {
        assertThat(run("A,eur,100,1", "EUR,USD,1.25,0", "").column("converted")).containsExactly("80.00");
    }

    @Test
    void aCurrencyHasThreeLettersAndARateIsAboveZero() {
        assertThat(run("A,yuan,1,1", "", "").refusal()).contains("column currency: \"yuan\" is not a currency");
        assertThat(run("", "CNY,USD,0,0", "").refusal()).contains("column rate", "not above zero");
        assertThat(run("", "CNY,USD,-6.42,0", "").refusal()).contains("column rate", "not above zero");
    }

    @Test
    void ratesIntoTwoCurrenciesNeverReplaceEachOther() {
        String orders = "A,CNY,70,3\nB,CHF,80,3";
        String rates = "CNY,USD,7,0\nCHF,EUR,0.8,1\ncny,usd,7,1\nCNY,EUR,8,2";

        assertThat(run(orders, rates, "").refusal()).contains("line 5", "CNY has rates into both USD and EUR");
        assertThat(run(orders, rates, "--skip-bad-rows").column("converted")).containsExactly("10.00", "100.00");
    }

    @Test
    void anOrderNeverGetsARateFromMicrosecondsAfterIt() {
        String order = "A,CHF,100,2024-06-03 09:00:00.000200";
        String rates = "CHF,USD,0.80,2024-06-03 08:59:59\nCHF,USD,0.50,2024-06-03 09:00:00.000700";

        assertThat(run(order, rates, "").refusal()).contains("line 2", "line 3", "--cut-to-millis");
        assertThat(run(order, rates, "--cut-to-millis").column("rate")).containsExactly("0.50");
        assertThat(run(order, rates.replace("000700", "000100"), "").column("rate"))
                .containsExactly("0.50");
    }

    @Test
    void theOlderOfTwoRatesInOneMillisecondNeverWins() {
        String rates = "CHF,USD,0.50,2024-06-03 09:00:00.000700\nCHF,USD,0.80,2024-06-03 09:00:00.000200";

        assertThat(run("A,CHF,100,2024-06-03 09:00:01.000200", rates, "").refusal())
                .contains("--cut-to-millis");
    }

    @Test
    void tooManyOrdersToExplainAreCountedByReason() {
        String orders = IntStream.range(0, 12_000)
                .mapToObj(n -> n + (n % 4 == 0 ? ",NOK,1," : ",CNY,1,") + n + "\n")
                .collect(Collectors.joining());
        Run run = run(orders, "CNY,USD,6,400", "--type inner --max-age 10s --explain");

        assertThat(run.rows()).hasSize(7_500);
        assertThat(run.err())
                .contains(
                        "orders: about 4,500 found no partner",
                        "3,000: no such key, as on line 2: no rate has the key NOK",
                        "1,200: too old",
                        "300: not in force",
                        "narrow it with --key");
    }
}
