package dev.holdfast.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.ledger.StockKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A product's stock, in total and at each location. The boxed fields are absent from responses that an earlier release stored for replay. */
public record StockView(
        long productId,
        String sku,
        long onHand,
        long available,
        long reserved,
        long committed,
        long shortfall,
        Long incoming,
        Long backordered,
        List<LocationStockView> locations) {
    public record LocationStockView(
            String location,
            long onHand,
            long available,
            long reserved,
            long committed,
            long shortfall,
            Long incoming,
            Long safetyStock) {
        public LocationStockView {
            incoming = requireNonNullElse(incoming, 0L);
            safetyStock = requireNonNullElse(safetyStock, 0L);
        }
    }

    public StockView {
        incoming = requireNonNullElse(incoming, 0L);
        backordered = requireNonNullElse(backordered, 0L);
    }

    static StockView of(ProductSaleData product, List<Inventory> rows, Map<StockKey, Long> incoming) {
        StockLevel total = StockLevel.EMPTY;
        List<LocationStockView> locations = new ArrayList<>();
        for (Inventory row : rows) {
            StockLevel level = row.getLevel();
            total = total.plus(level);
            locations.add(new LocationStockView(
                    row.getLocation(),
                    level.getOnHand(),
                    level.available(),
                    level.reserved(),
                    level.committed(),
                    level.shortfall(),
                    incoming.getOrDefault(row.getKey(), 0L),
                    row.getSafetyStock()));
        }
        locations.sort(Comparator.comparing(LocationStockView::location));
        return new StockView(
                product.productId(),
                product.sku(),
                total.getOnHand(),
                total.available(),
                total.reserved(),
                total.committed(),
                total.shortfall(),
                locations.stream().mapToLong(LocationStockView::incoming).sum(),
                total.backordered(),
                locations);
    }
}
