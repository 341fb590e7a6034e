package flinkjoins.broadcast;

import flinkjoins.broadcast.AirlineChange.Kind;
import flinkjoins.common.model.Flight;
import flinkjoins.reference.Reference;
import flinkjoins.reference.Reference.Stamped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Flights and airline changes in their order of arrival, and what a broadcast join must make of them. */
record Script(List<Object> rows) {

    static Script random(long seed) {
        Random random = new Random(seed);
        List<Object> rows = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            String carrier = List.of("AA", "B6", "UA").get(random.nextInt(3));
            rows.add(
                    switch (random.nextInt(10)) {
                        case 0 -> loaded();
                        case 1 -> new AirlineChange(Kind.REMOVE, carrier, "", Instant.EPOCH);
                        case 2, 3, 4 -> put(carrier, "name " + i);
                        default -> flight(carrier, i);
                    });
        }
        return new Script(rows);
    }

    static Flight flight(String carrier, int number) {
        return new Flight(number, carrier, number, null, "JFK", "BOS", Instant.EPOCH);
    }

    static AirlineChange put(String carrier, String name) {
        return new AirlineChange(Kind.PUT, carrier, name, Instant.EPOCH);
    }

    static AirlineChange loaded() {
        return new AirlineChange(Kind.LOADED, "", "", Instant.EPOCH);
    }

    /** A broadcast join is an as-of join on the order of arrival. A held flight counts as arriving with the marker. */
    List<NamedFlight> results(boolean holdsFlights) {
        int marker = IntStream.range(0, rows.size())
                .filter(i -> !holdsFlights || (rows.get(i) instanceof AirlineChange row && row.kind() == Kind.LOADED))
                .findFirst()
                .orElse(-1);
        List<Stamped<Flight>> flights = new ArrayList<>();
        List<Stamped<AirlineChange>> changes = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i) instanceof AirlineChange change) {
                changes.add(new Stamped<>(change.carrier(), i, change));
            } else if (rows.get(i) instanceof Flight flight && marker >= 0) {
                flights.add(new Stamped<>(flight.carrier(), Math.max(i, marker), flight));
            }
        }
        return new Reference<>(flights, changes, true, false)
                        .asOf(
                                Reference.Direction.BACKWARD,
                                false,
                                Long.MAX_VALUE,
                                change -> change.kind() == Kind.REMOVE)
                        .stream()
                        .map(pair -> NamedFlight.of(pair.left(), pair.right()))
                        .toList();
    }
}
