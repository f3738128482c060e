package dev.holdfast.faultinjection;

import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** An order request with a unique customer, so two orders for one customer indicate a duplicate. */
record TestOrderRequest(String customer, List<Map<String, Object>> lines) {
    static final String CUSTOMER_PREFIX = "shopper-";

    static TestOrderRequest of(TestProduct item) {
        return of(List.of(item.withQuantity(1)));
    }

    static TestOrderRequest of(List<Map<String, Object>> lines) {
        return new TestOrderRequest(CUSTOMER_PREFIX + UUID.randomUUID(), lines);
    }

    String getIdempotencyKey() {
        return "key-of-" + customer;
    }

    Map<String, Object> toBody() {
        return Map.of("customerId", customer, "items", lines);
    }
}
