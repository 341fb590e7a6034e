package flinkjoins.joins;

import org.jspecify.annotations.Nullable;

/** A part of a {@link Table}: its {@link Buffer}, or one {@link Run}. Rows of equal time are in order of arrival. */
interface Segment<T> {
    /** Looks at a row, which it may mark or remove. */
    interface Visitor<T> {
        /** Returns whether to stop at this row. */
        boolean stopsAt(Row<T> row) throws Exception;
    }

    /** The earliest row of any key, or the earliest without a mark. */
    @Nullable
    Row<T> earliest(boolean unmarked);

    /** Visits the rows that have the probe's key and {@code after < time <= upTo}, and returns the one it stops at. */
    @Nullable
    Row<T> scan(Row<?> probe, long after, long upTo, Visitor<T> visitor) throws Exception;

    /** The last of the rows that {@link #scan} would visit. */
    @Nullable
    Row<T> last(Row<?> probe, long after, long upTo);
}
