package flinkjoins.cogroup;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.util.Collector;

record Solution() implements CoGroupFunction<Name, Age, Person> {

    @Override
    public void coGroup(Iterable<Name> names, Iterable<Age> ages, Collector<Person> out) {
        for (Age age : ages) {
            if (age.years() >= 18) {
                return;
            }
        }
        names.forEach(name -> out.collect(Person.of(name, null)));
    }
}
