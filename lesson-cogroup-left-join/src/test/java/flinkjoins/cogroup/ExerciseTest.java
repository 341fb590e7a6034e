package flinkjoins.cogroup;

import flinkjoins.common.data.PeopleData;
import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.testkit.Inputs;
import flinkjoins.testkit.Run;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.junit.jupiter.api.Test;

class ExerciseTest {

    @Test
    void letsOutTheNamesWithNoAdultAge() {
        check(new Exercise());
    }

    static void check(CoGroupFunction<Name, Age, Person> answer) {
        String inputs = Inputs.of("""
                id,name,time
                1,just-18,0
                2,no-age,0
                2,no-age-either,0
                3,aged-10-and-17,0
                4,aged-10-and-30,0
                """, """
                id,age,time
                1,18,1
                3,10,1
                3,17,2
                4,10,1
                4,30,2
                5,10,1
                """);
        Run.Program lesson = Run.joining(
                PeopleData.NAMES,
                PeopleData.AGES,
                (names, ages) -> Exercise.join(names, ages, answer),
                PeopleData.AS_JSON);

        Run.of(lesson, inputs).assertRows("""
                {"age":null,"eventTime":0,"eventTimeStr":"1970-01-01 00:00:00","id":2,"name":"no-age"}
                {"age":null,"eventTime":0,"eventTimeStr":"1970-01-01 00:00:00","id":2,"name":"no-age-either"}
                {"age":null,"eventTime":0,"eventTimeStr":"1970-01-01 00:00:00","id":3,"name":"aged-10-and-17"}
                """);
    }
}
