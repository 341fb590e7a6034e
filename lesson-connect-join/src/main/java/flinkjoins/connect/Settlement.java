package flinkjoins.connect;

import org.jspecify.annotations.Nullable;

/** A paid order; or an unpaid order, with no payment; or a payment with no order. */
public record Settlement(@Nullable Order order, @Nullable Payment payment) {

    /** Every join makes its results here, so this is the one place to fill a field that you add. */
    public static Settlement of(@Nullable Order order, @Nullable Payment payment) {
        return new Settlement(order, payment);
    }
}
