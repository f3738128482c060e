package dev.holdfast.reconciliation;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.inventory.StockLevel;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.order.Allocation;
import dev.holdfast.order.report.OpenOrderRepository;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the ledger and the open orders say that stock rows should hold. */
record ExpectedStockLevels(
        Map<StockKey, Long> balances, Map<StockKey, OpenOrderRepository.AllocatedQuantity> allocated) {
    static Map<StockKey, OpenOrderRepository.AllocatedQuantity> indexByKey(
            List<OpenOrderRepository.AllocatedQuantity> allocated) {
        return allocated.stream()
                .collect(toMap(units -> new StockKey(units.productId(), units.location()), units -> units));
    }

    /** Every row that exists, and every row that should. */
    Set<StockKey> getKeys(Set<StockKey> stored) {
        Set<StockKey> keys = new HashSet<>(stored);
        keys.addAll(balances.keySet());
        allocated
                .keySet()
                .forEach(key -> keys.add(
                        key.location().equals(Allocation.BACKORDERED)
                                ? new StockKey(key.productId(), LocationService.MAIN)
                                : key));
        return keys;
    }

    long getBalance(StockKey key) {
        return balances.getOrDefault(key, 0L);
    }

    /** When more is allocated than exists, the difference is a shortfall. */
    StockLevel getLevel(StockKey key) {
        OpenOrderRepository.AllocatedQuantity units = allocated.get(key);
        OpenOrderRepository.AllocatedQuantity backorders = key.location().equals(LocationService.MAIN)
                ? allocated.get(new StockKey(key.productId(), Allocation.BACKORDERED))
                : null;
        long reserved = units == null ? 0 : units.unpaid();
        long unreserved = getBalance(key) - reserved;
        return new StockLevel(
                Math.max(unreserved, 0),
                reserved,
                units == null ? 0 : units.paid(),
                Math.max(-unreserved, 0),
                backorders == null ? 0 : backorders.unpaid() + backorders.paid());
    }
}
