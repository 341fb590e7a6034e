package flinkjoins.broadcast;

import static flinkjoins.broadcast.AirlineData.AIRLINES;
import static flinkjoins.broadcast.AirlineData.AS_JSON;
import static flinkjoins.broadcast.AirlineData.FLIGHTS;

import flinkjoins.runner.Lesson;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.Collector;

/** The exercise at the end of this lesson's README: a table that is sent whole, again and again. */
public final class Exercise extends NameAtOnce {
    private static final long serialVersionUID = 1L;

    /** A second broadcast state, beside {@link #TABLE}, in which the flights are looked up. */
    static final MapStateDescriptor<String, AirlineChange> NEXT =
            new MapStateDescriptor<>("next", Types.STRING, Types.POJO(AirlineChange.class));

    @Override
    public void processBroadcastElement(AirlineChange change, Context context, Collector<NamedFlight> out)
            throws Exception {
        // Your turn: flights must see the old table until the new one has loaded, and then only the new one.
        if (change.kind() == AirlineChange.Kind.PUT) {
            context.getBroadcastState(TABLE).put(change.carrier(), change);
        }
    }

    /** Runs your answer. It takes --explain, --left, --right and the other options of every lesson. */
    public static void main(String[] args) {
        Lesson lesson = Lesson.start(args);
        lesson.stepByStep();
        lesson.print(
                lesson.read(FLIGHTS)
                        .connect(lesson.read(AIRLINES).broadcast(TABLE, NEXT))
                        .process(new Exercise()),
                AS_JSON);
        lesson.explainBy(new BroadcastRule());
        lesson.execute();
    }
}
