package flinkjoins.common.model;

import java.math.BigDecimal;

/** One line of an order. */
public record Goods(String type, BigDecimal unitPrice, int quantity) {

    public BigDecimal price() {
        return unitPrice.multiply(BigDecimal.valueOf(quantity));
    }
}
