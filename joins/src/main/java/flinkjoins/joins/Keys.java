package flinkjoins.joins;

import static org.apache.flink.util.Preconditions.checkArgument;
import static org.apache.flink.util.Preconditions.checkState;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.CompositeType;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** Refuses keys with which a join would lose rows in silence. */
final class Keys {
    private Keys() {}

    /** Flink refuses an enum as a key, but not an enum inside a key. */
    static void checkType(TypeInformation<?> key) {
        checkArgument(
                !hashesAnEnum(key),
                "The key %s has an enum in it. An enum's hashCode differs from one JVM to the next, so rows would not"
                        + " find their partners on another machine or after a restore. Put the enum's name() in the key.",
                key);
    }

    private static boolean hashesAnEnum(TypeInformation<?> type) {
        if (type instanceof CompositeType<?> fields && (type.isTupleType() || hasGeneratedHashCode(type))) {
            return IntStream.range(0, type.getArity()).anyMatch(field -> hashesAnEnum(fields.getTypeAt(field)));
        }
        return type.getTypeClass().isEnum();
    }

    /** The compiler makes a record's {@code hashCode} final, and people do not. */
    private static boolean hasGeneratedHashCode(TypeInformation<?> type) {
        return type.getTypeClass().isRecord()
                && Arrays.stream(type.getTypeClass().getDeclaredMethods())
                        .anyMatch(method ->
                                method.getName().equals("hashCode") && Modifier.isFinal(method.getModifiers()));
    }

    /** A copy of the key as the join will read it back from its bytes, which must be equal to it. */
    static Object copy(Object key, TypeSerializer<Object> serializer) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(64);
        serializer.serialize(key, out);
        Object copy = serializer.deserialize(new DataInputDeserializer(out.getCopyOfBuffer()));
        checkArgument(
                copy.equals(key) && copy.hashCode() == key.hashCode(),
                "A key of %s is not equal to a copy of itself, so no row would find its partners. Give that class"
                        + " equals and hashCode, or make it a record.",
                key.getClass());
        return copy;
    }

    static void checkHashIsAsSaved(boolean same, Object key) {
        checkState(
                same,
                "A key of %s has another hashCode than when the state was saved, so its rows cannot be found. A key's"
                        + " hashCode must be the same in every JVM and every version of the job: that of an enum, an array"
                        + " or a plain Object is not. Restore with the earlier hashCode, or give the join a new uid to start"
                        + " it empty.",
                key.getClass());
    }
}
