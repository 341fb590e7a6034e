package flinkjoins.connect;

import org.jspecify.annotations.Nullable;

/** A paid order; or an unpaid order, with no payment; or a payment with no order. */
public record Settlement(@Nullable Order order, @Nullable Payment payment) {}
