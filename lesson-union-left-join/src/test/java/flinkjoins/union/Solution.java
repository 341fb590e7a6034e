package flinkjoins.union;

import flinkjoins.common.model.Age;
import flinkjoins.common.model.Person;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

final class Solution {

    static List<Person> pairOff(Iterable<Person> rows) {
        List<Person> sorted = new ArrayList<>();
        rows.forEach(sorted::add);
        sorted.sort(Comparator.comparing(row -> row.time()));
        return inTurn(sorted);
    }

    static List<Person> inTurn(List<Person> rows) {
        Iterator<Age> ages =
                rows.stream().map(Person::age).filter(Objects::nonNull).iterator();
        List<Person> results = new ArrayList<>();
        for (Person row : rows) {
            if (row.name() != null) {
                results.add(Person.of(row.name(), ages.hasNext() ? ages.next() : null));
            }
        }
        return results;
    }

    private Solution() {}
}
