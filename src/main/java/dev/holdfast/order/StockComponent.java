package dev.holdfast.order;

import io.swagger.v3.oas.annotations.media.Schema;

/** The stock that one ordered unit takes of a product. */
@Schema(name = "OrderItemComponent")
public record StockComponent(long productId, String sku, long quantity) {}
