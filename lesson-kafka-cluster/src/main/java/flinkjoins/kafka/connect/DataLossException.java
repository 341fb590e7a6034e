package flinkjoins.kafka.connect;

import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/** Kafka has dropped something that the job needs. A restart would not bring it back, so Flink tries none. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
final class DataLossException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DataLossException(String message) {
        super(message, null, true, false);
    }
}
