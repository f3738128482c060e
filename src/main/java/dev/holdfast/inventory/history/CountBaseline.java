package dev.holdfast.inventory.history;

import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ErrorCode;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has happened to some stock rows since {@code countedAt}. */
public record CountBaseline(Instant countedAt, Map<StockKey, LaterChanges> laterChanges) {
    /** {@code movedQuantity} leaves out the corrections of other counts, since no unit moved for them. */
    record LaterChanges(long movedQuantity, @Nullable Instant lastCountedAt) {}

    /** Returns what is on hand now, given what was {@code counted} back then. */
    public long calculateOnHand(StockKey key, long storedOnHand, long counted, @Nullable Long expected) {
        LaterChanges changes = laterChanges.getOrDefault(key, new LaterChanges(0, null));
        if (changes.lastCountedAt() != null && changes.lastCountedAt().isAfter(countedAt)) {
            throw ErrorCode.STOCK_CHANGED.createException(
                    "The stock at %s was counted again at %s, after the time of this count."
                            .formatted(key.location(), changes.lastCountedAt()),
                    "onHand",
                    storedOnHand);
        }
        long onHandThen = storedOnHand - changes.movedQuantity();
        if (expected != null && expected != onHandThen) {
            throw ErrorCode.STOCK_CHANGED.createException(
                    "The stock is now %d on hand at %s, not %d. Count again."
                            .formatted(storedOnHand, key.location(), expected + changes.movedQuantity()),
                    "onHand",
                    storedOnHand);
        }
        return Math.clamp(counted + changes.movedQuantity(), 0, RequestLimits.MAX_UNITS_PER_LEVEL);
    }
}
