package flinkjoins.multiway;

import flinkjoins.common.model.Departure;
import flinkjoins.common.model.Flight;
import flinkjoins.common.model.Weather;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Plays one airport's rows back in event time: a flight takes the current weather, and then waits for its departure. */
public final class JoinAllThree extends KeyedProcessFunction<String, Tagged, Trip> {
    private static final long serialVersionUID = 1L;
    private static final long EARLIEST = Duration.ofHours(1).toMillis();
    static final long LATEST = Duration.ofHours(15).toMillis();
    private static final long MAX_AGE = Duration.ofHours(3).toMillis();

    /** The rows that have not been played yet, by the time of their turn. */
    private transient MapState<Long, List<Tagged>> queue;

    private transient ValueState<Weather> weather;

    /** The flights that have their weather and no departure yet, by id; and their ids, by deadline. */
    private transient MapState<Long, Trip> waiting;

    private transient MapState<Long, List<Long>> deadlines;

    /** Metrics are not checkpointed, so after a restore this one is too low. */
    private transient Counter held;

    private transient Counter late;

    @Override
    public void open(OpenContext context) {
        RuntimeContext flink = getRuntimeContext();
        queue = flink.getMapState(new MapStateDescriptor<>("queue", Types.LONG, Types.LIST(Types.POJO(Tagged.class))));
        weather = flink.getState(new ValueStateDescriptor<>("weather", Weather.class));
        waiting = flink.getMapState(new MapStateDescriptor<>("waiting", Long.class, Trip.class));
        deadlines = flink.getMapState(new MapStateDescriptor<>("deadlines", Types.LONG, Types.LIST(Types.LONG)));
        held = flink.getMetricGroup().counter("numRowsHeld");
        late = flink.getMetricGroup().counter("numLateRecords");
    }

    @Override
    public void processElement(Tagged row, Context context, Collector<Trip> out) throws Exception {
        if (context.timestamp() <= context.timerService().currentWatermark()) {
            late.inc();
            return;
        }
        // A flight may leave early. Playing all departures an hour late puts each after its flight.
        schedule(queue, context.timestamp() + (row.departure() == null ? 0 : EARLIEST), row, context);
        held.inc();
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Trip> out) throws Exception {
        List<Tagged> rows = take(queue, time);
        held.dec(rows.size());
        for (Weather report :
                rows.stream().map(Tagged::weather).filter(Objects::nonNull).toList()) {
            held.inc(weather.value() == null ? 1 : 0);
            weather.update(report);
        }
        for (Flight flight :
                rows.stream().map(Tagged::flight).filter(Objects::nonNull).toList()) {
            Weather report = weather.value();
            boolean fresh = report != null && time - report.time().toEpochMilli() <= MAX_AGE;
            waiting.put(flight.id(), Trip.of(flight, null, fresh ? report : null));
            schedule(deadlines, time + LATEST + EARLIEST, flight.id(), context);
            held.inc();
        }
        for (Departure departure :
                rows.stream().map(Tagged::departure).filter(Objects::nonNull).toList()) {
            finish(departure.id(), departure, out);
        }
        for (long id : take(deadlines, time)) {
            finish(id, null, out);
        }
    }

    private void finish(long id, @Nullable Departure departure, Collector<Trip> out) throws Exception {
        Trip trip = waiting.get(id);
        if (trip != null) {
            out.collect(Trip.of(trip.flight(), departure, trip.weather()));
            waiting.remove(id);
            held.dec();
        }
    }

    private <T> void schedule(MapState<Long, List<T>> agenda, long time, T item, Context context) throws Exception {
        List<T> items = take(agenda, time);
        items.add(item);
        agenda.put(time, items);
        context.timerService().registerEventTimeTimer(time);
    }

    private static <T> List<T> take(MapState<Long, List<T>> agenda, long time) throws Exception {
        List<T> items = agenda.get(time);
        agenda.remove(time);
        return items == null ? new ArrayList<>() : items;
    }
}
