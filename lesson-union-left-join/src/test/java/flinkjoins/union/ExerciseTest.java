package flinkjoins.union;

import flinkjoins.common.data.PeopleData;
import flinkjoins.common.model.Person;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import java.util.List;
import org.apache.flink.api.common.functions.MapFunction;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void pairsNamesAndAgesOneToOneInOrderOfTime() {
        check(Exercise::pairOff);
    }

    static void check(MapFunction<Iterable<Person>, List<Person>> answer) {
        String inputs = Inputs.of("""
                id,name,time
                1,third,3
                1,first,1
                1,second,2
                2,only,4
                """, """
                id,age,time
                1,10,6
                1,20,5
                2,30,8
                2,40,7
                3,50,9
                """);
        Run.Program lesson = Run.joining(
                PeopleData.NAMES,
                PeopleData.AGES,
                (names, ages) -> Exercise.join(names, ages, answer),
                PeopleData.AS_JSON);

        Run.of(lesson, inputs).assertRows("""
                {"age":20,"eventTime":1,"eventTimeStr":"1970-01-01 00:00:00","id":1,"name":"first"}
                {"age":10,"eventTime":2,"eventTimeStr":"1970-01-01 00:00:00","id":1,"name":"second"}
                {"age":null,"eventTime":3,"eventTimeStr":"1970-01-01 00:00:00","id":1,"name":"third"}
                {"age":40,"eventTime":4,"eventTimeStr":"1970-01-01 00:00:00","id":2,"name":"only"}
                """);
    }
}
