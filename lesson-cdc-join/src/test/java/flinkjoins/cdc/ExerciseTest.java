package flinkjoins.cdc;

import flinkjoins.runner.input.SqlScript;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void eachOrderHasItsPresentItemAndTheCityOfTheDayThatItWasPlaced() {
        check(SqlScript.named("exercise"));
    }

    /** The recorded changes, and then one more order in Bo's name. */
    static void check(String answer) {
        Shop shop = Shop.recorded();
        String orders = shop.json("orders") + """
                {"op":"c","after":{"id":105,"customer_id":2,"item":"chair"},"source":{"ts_ms":4000000000000}}
                """;

        Run.of(args -> Exercise.run(answer, args), Inputs.of(orders, shop.json("customers")))
                .assertRows("""
                {"order_id":101,"item":"teapot","city":"Leeds"}
                {"order_id":102,"item":"lamp","city":"Oslo"}
                {"order_id":103,"item":"rug","city":"York"}
                {"order_id":105,"item":"chair","city":null}
                """);
    }
}
