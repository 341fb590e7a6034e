package flinkjoins.union;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Name;
import flinkjoins.common.model.Person;
import flinkjoins.joins.JoinType;
import org.apache.flink.streaming.api.datastream.DataStream;

/** A union needs one type on both sides. Here it is a half-filled Person, whose filled half tells the row's side. */
final class Tags {

    static DataStream<Person> ofNames(DataStream<Name> names) {
        return names.map(name -> Person.of(name, null)).name("Tag names");
    }

    static DataStream<Person> ofAges(DataStream<Age> ages) {
        return ages.map(age -> Person.of(null, age)).name("Tag ages");
    }

    /** Whether this type of join emits this row when it has no partner. */
    static boolean keeps(JoinType type, Person row) {
        return row.name() != null ? type.keepsLeft() : type.keepsRight();
    }

    private Tags() {}
}
