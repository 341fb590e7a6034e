package flinkjoins.late;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A booking with its payment, or one of the two alone: a tagged row inside a job, and a late row in its output.
 *
 * @param held how many of the guest's rows the join had in its state; 0 unless {@link CountHeldRows} has looked
 */
public record Outcome(@Nullable Booking booking, @Nullable Payment payment, int held) {

    public static Outcome paid(Booking booking, Payment payment) {
        return new Outcome(booking, payment, 0);
    }

    public static Outcome ofBooking(Booking booking) {
        return new Outcome(booking, null, 0);
    }

    public static Outcome ofPayment(Payment payment) {
        return new Outcome(null, payment, 0);
    }

    public String guest() {
        return booking != null ? booking.guest() : requireNonNull(payment).guest();
    }
}
