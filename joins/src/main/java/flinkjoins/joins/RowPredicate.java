package flinkjoins.joins;

import java.io.Serializable;

/**
 * A test of one row, which Flink can send to the machines that run a job. It must give the same answer for the same
 * row every time, and must not change the row.
 *
 * <pre>{@code
 * join.deletedWhen(price -> price.withdrawn())
 * }</pre>
 *
 * @param <T> the row
 */
@FunctionalInterface
public interface RowPredicate<T> extends Serializable {
    /** Whether the row passes. */
    boolean test(T row) throws Exception;
}
