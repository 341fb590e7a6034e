package flinkjoins.cogroup;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.util.Collector;

/** The exercise at the end of this lesson's README: lets out the names that have no adult age in their window. */
public record Exercise() implements CoGroupFunction<Name, Age, Person> {

    @Override
    public void coGroup(Iterable<Name> names, Iterable<Age> ages, Collector<Person> out) {
        // Your turn: this lets every name out.
        names.forEach(name -> out.collect(new Person(name, null)));
    }
}
