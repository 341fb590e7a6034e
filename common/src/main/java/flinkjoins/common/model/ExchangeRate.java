package flinkjoins.common.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;

/** One unit of {@code to} costs {@code rate} units of {@code from}. */
public record ExchangeRate(String from, String to, BigDecimal rate, Instant time) implements Event {

    public BigDecimal convert(BigDecimal amount) {
        return amount.divide(rate, 2, RoundingMode.HALF_UP);
    }

    @Override
    public String key() {
        return from;
    }

    @Override
    public String label() {
        return "rate " + rate.toPlainString() + " (" + from + " to " + to + ")";
    }
}
