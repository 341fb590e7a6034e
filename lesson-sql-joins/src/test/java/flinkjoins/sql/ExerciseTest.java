package flinkjoins.sql;

import flinkjoins.runner.input.SqlScript;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void findsLargeOrdersWithoutARecentDollarRateAndNeverTakesOneBack() {
        check(SqlScript.named("exercise"));
    }

    static void check(String answer) {
        String inputs = Inputs.of("""
                orderNo,currency,total,time
                priced,CNY,600.00,2000
                small-and-priced,CNY,60.00,2000
                only-a-euro-rate,CNY,600.00,4000
                small,CNY,99.99,6000
                just-before-a-rate,CNY,100.00,6999
                """, """
                from,to,rate,time
                CNY,USD,6.00,1000
                CNY,EUR,8.00,3900
                CNY,USD,5.00,7000
                """);

        Run.of(args -> Exercise.run(answer, args), inputs).assertRows("""
                        {"orderNo":"only-a-euro-rate","total":600.00,"from":"CNY","to":null,"rate":null,"converted":null}
                        {"orderNo":"just-before-a-rate","total":100.00,"from":"CNY","to":null,"rate":null,"converted":null}
                        """);
    }
}
