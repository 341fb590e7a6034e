package flinkjoins.kafka.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.rows.Columns;
import flinkjoins.rows.ReadSettings;
import flinkjoins.runner.input.LessonInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;

/** One JSON object in each record, with the columns of a lesson's input. */
final class JsonFormat<T> extends AbstractDeserializationSchema<T> {
    private static final long serialVersionUID = 1L;

    private final Columns<T> columns;
    private final ReadSettings settings;

    JsonFormat(LessonInput<T> input, ReadSettings settings) {
        super(input.type());
        this.columns = input.columns();
        // To refuse finer times would turn all of a producer's records away, and leave the few others a stale rate.
        this.settings = settings.cuttingToMillis();
    }

    @Override
    public T deserialize(byte[] value) throws IOException {
        try {
            return columns.fromJson(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(value)).toString(), settings);
        } catch (CharacterCodingException e) {
            throw new IOException("it is not UTF-8 text", e);
        }
    }
}
