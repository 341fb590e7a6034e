package flinkjoins.common.model;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An order and the rate that it is priced at. In an outer join one of them may be absent. */
public record PricedOrder(@Nullable Order order, @Nullable ExchangeRate rate) {

    /** The currency that the two were joined on. */
    public String currency() {
        return order != null ? order.currency() : requireNonNull(rate).from();
    }

    /** The order's total in the rate's target currency, if both are there. */
    public @Nullable BigDecimal converted() {
        return order == null || rate == null ? null : rate.convert(order.total());
    }
}
