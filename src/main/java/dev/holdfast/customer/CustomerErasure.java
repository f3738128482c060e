package dev.holdfast.customer;

import dev.holdfast.platform.openapi.EventData;

/**
 * The result of an erasure, and the {@code data} of {@code customer.erased}.
 *
 * @param customerId the random id that the orders have now
 */
@EventData("customer.erased")
public record CustomerErasure(String customerId, int orderCount) {}
