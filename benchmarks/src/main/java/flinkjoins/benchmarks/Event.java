package flinkjoins.benchmarks;

import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.jspecify.annotations.Nullable;

/**
 * A row of either input.
 *
 * @param number its place in the stream of both inputs
 */
public record Event(
        String key,
        long time,
        long number,
        String text,
        @Nullable Map<String, String> tags) {
    static final TypeInformation<Map<String, String>> TAGS = Types.MAP(Types.STRING, Types.STRING);

    /** Written out, since Flink 1.20 would leave the map to Kryo. */
    static final TypeInformation<Event> TYPE = Types.POJO(
            Event.class,
            Map.of("key", Types.STRING, "time", Types.LONG, "number", Types.LONG, "text", Types.STRING, "tags", TAGS));
}
