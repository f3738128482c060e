package dev.holdfast.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.order.request.Charge;
import dev.holdfast.platform.RequestLimits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RefundCalculatorTest {
    @Test
    void sharesAreRoundedCumulatively() {
        assertThat(removeUnitByUnit(List.of(new Charge("Coupon", -200, Charge.Type.DISCOUNT)), createLine(3, 100)))
                .containsExactly(33L, 34L, 33L);
    }

    @Test
    void aDiscountThatCoversTheShippingMakesNoNegativeRefund() {
        var charges = List.of(
                new Charge("Shipping", 500, Charge.Type.SHIPPING), new Charge("Coupon", -2_200, Charge.Type.DISCOUNT));

        assertThat(removeUnitByUnit(charges, createLine(2, 1_000))).containsExactly(0L, 300L);
    }

    @Test
    void taxOnFreeLinesIsSharedByQuantity() {
        assertThat(removeUnitByUnit(
                        List.of(new Charge("Tax", 90, Charge.Type.TAX)), createLine(1, 0), createLine(2, 0)))
                .containsExactly(30L, 30L, 30L);
    }

    @Test
    void theLargestAmountsDoNotOverflow() {
        long price = RequestLimits.MAX_PRICE;

        assertThat(removeUnitByUnit(
                        List.of(new Charge("Coupon", -price, Charge.Type.DISCOUNT)),
                        createLine(1, price),
                        createLine(1, price)))
                .containsExactly(price / 2, price / 2);
    }

    private static OrderLine createLine(long quantity, long unitPrice) {
        return new OrderLine(
                new OrderedProduct(1, "MUG", "Mug", true, null),
                new LinePrice(unitPrice, 0, 0),
                List.of(new Allocation("main", quantity)),
                null,
                0);
    }

    private static List<Long> removeUnitByUnit(List<Charge> charges, OrderLine... lines) {
        long total = charges.stream().mapToLong(Charge::amount).sum()
                + Stream.of(lines).mapToLong(OrderLine::getTotal).sum();
        var header = new OrderHeader(
                UUID.randomUUID(), null, "customer", null, charges, total, "USD", "admin", Instant.EPOCH);
        var refunds = new ArrayList<Long>();
        for (OrderLine line : lines) {
            Allocation allocation = line.getAllocations().getFirst();
            while (allocation.getUnshipped() > 0) {
                refunds.add(new RefundCalculator(header, List.of(lines))
                        .calculateRefund(List.of(new UnitSelection(line, allocation, 1))));
                allocation.markRemoved(1);
            }
        }
        return refunds;
    }
}
