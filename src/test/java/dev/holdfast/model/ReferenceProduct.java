package dev.holdfast.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One product of the {@link ReferenceModel}. */
final class ReferenceProduct {
    final List<ShopStateSnapshot.Entry> ledger;

    /** The units that have yet to arrive, which is 0 once closed. */
    final Map<StockAction.ExpectStock, Long> outstanding = new HashMap<>();

    long price = ShopStateSnapshot.FIRST_PRICE;
    long backorderLimit;
    long safetyStock;
    boolean discontinued;
    boolean draft;
    String size;
    private boolean isCounted;

    ReferenceProduct(int number) {
        ledger = new ArrayList<>(ShopStateSnapshot.getFirstReceipts(number));
        backorderLimit = number == ShopStateSnapshot.BACKORDERABLE ? ShopStateSnapshot.FIRST_BACKORDER_LIMIT : 0;
    }

    /** Whatever has moved since, only the first count finds a difference. */
    String countLate() {
        ledger.add(new ShopStateSnapshot.Entry("ADJUSTMENT", isCounted ? 0 : 1, "East", null));
        isCounted = true;
        return "201";
    }

    String receiveExpected(StockAction.ExpectStock expected) {
        if (outstanding.getOrDefault(expected, 0L) == 0) {
            return outstanding.containsKey(expected) ? "409 INCOMING_STOCK_CLOSED" : "422 UNKNOWN_INCOMING_STOCK";
        }
        outstanding.merge(expected, -1L, Long::sum);
        ledger.add(new ShopStateSnapshot.Entry(expected.isTransfer() ? "TRANSFER" : "RECEIPT", 1, "East", null));
        return "201";
    }
}
