package flinkjoins.late;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A booking with its payment, or one of the two alone. Inside a job, a row alone is a tagged row of a union. In the
 * job's output, it is a late row.
 *
 * @param held how many of the guest's rows the join had in its state; 0 unless {@link CountHeldRows} has looked
 */
public record Outcome(@Nullable Booking booking, @Nullable Payment payment, int held) {

    /** Every join makes its results here, so this is the one place to fill a field that you add. */
    public static Outcome of(@Nullable Booking booking, @Nullable Payment payment, int held) {
        return new Outcome(booking, payment, held);
    }

    public static Outcome paid(Booking booking, Payment payment) {
        return of(booking, payment, 0);
    }

    public static Outcome ofBooking(Booking booking) {
        return of(booking, null, 0);
    }

    public static Outcome ofPayment(Payment payment) {
        return of(null, payment, 0);
    }

    public String guest() {
        return booking != null ? booking.guest() : requireNonNull(payment).guest();
    }
}
