package dev.holdfast.console.stock;

import dev.holdfast.inventory.StockView;
import dev.holdfast.order.report.OpenOrderRepository;
import java.util.List;

/** Units that orders hold at one location beyond those on hand, and the newest orders, which would go without. */
record Shortfall(
        StockView stock,
        String location,
        long missingQuantity,
        List<OpenOrderRepository.ShortfallAffectedOrder> orders) {
    static List<Shortfall> listAll(StockView stock, OpenOrderRepository openOrders) {
        return stock.locations().stream()
                .filter(level -> level.shortfall() > 0)
                .map(level -> new Shortfall(
                        stock,
                        level.location(),
                        level.shortfall(),
                        openOrders.findNewestCoveringShortfall(stock.productId(), level.location(), level.shortfall())))
                .toList();
    }
}
