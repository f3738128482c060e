package dev.holdfast.order.command;

import dev.holdfast.order.LinePrice;
import dev.holdfast.order.OrderedProduct;
import dev.holdfast.order.ProductPort;
import java.util.List;

/** The whole quantity of one product in a new order. */
public record RequestedItem(
        OrderedProduct product, List<ProductPort.PurchaseLimit> limits, long quantity, LinePrice price) {}
