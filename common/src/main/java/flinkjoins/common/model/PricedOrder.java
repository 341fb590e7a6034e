package flinkjoins.common.model;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An order and the rate that it is priced at. In an outer join, the order or the rate may be null. */
public record PricedOrder(@Nullable Order order, @Nullable ExchangeRate rate) {

    /** Every join makes its results here, so this is the one place to fill a field that you add. */
    public static PricedOrder of(@Nullable Order order, @Nullable ExchangeRate rate) {
        return new PricedOrder(order, rate);
    }

    /** The currency that the order and the rate were joined on. */
    public String currency() {
        return order != null ? order.currency() : requireNonNull(rate).from();
    }

    /** The order's total in the rate's target currency, or null if the order or the rate is absent. */
    public @Nullable BigDecimal converted() {
        return order == null || rate == null ? null : rate.convert(order.total());
    }
}
