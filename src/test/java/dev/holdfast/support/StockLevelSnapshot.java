package dev.holdfast.support;

import static org.assertj.core.api.Assertions.assertThat;

import tools.jackson.databind.JsonNode;

/** A product's stock as the admin API returns it. */
public record StockLevelSnapshot(long available, long reserved, long committed) {
    /** Also asserts that the figures add up. */
    public static StockLevelSnapshot of(JsonNode stock) {
        var levels = new StockLevelSnapshot(
                stock.required("available").asLong(),
                stock.required("reserved").asLong(),
                stock.required("committed").asLong());
        assertThat(stock.required("onHand").asLong()
                        + stock.required("shortfall").asLong())
                .as("onHand and shortfall of %s", stock)
                .isEqualTo(levels.available + levels.reserved + levels.committed);
        return levels;
    }
}
