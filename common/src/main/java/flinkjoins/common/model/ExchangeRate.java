package flinkjoins.common.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;

/** The price of one unit of {@code to} in units of {@code from}: from CNY to USD at 6.20, a dollar costs 6.20 yuan. */
public record ExchangeRate(String from, String to, BigDecimal rate, Instant time) {

    public BigDecimal convert(BigDecimal amount) {
        return amount.divide(rate, 2, RoundingMode.HALF_UP);
    }
}
