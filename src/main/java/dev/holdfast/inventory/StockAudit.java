package dev.holdfast.inventory;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditedChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Records how one back-office transaction changes the stock of its products. Create it before the first change. */
final class StockAudit {
    private record AuditedLevel(
            @Nullable Long onHand,
            @Nullable Long available,
            @Nullable Long safetyStock) {
        AuditedLevel withoutEqualFields(AuditedLevel other) {
            return new AuditedLevel(
                    Objects.equals(onHand, other.onHand) ? null : onHand,
                    Objects.equals(available, other.available) ? null : available,
                    Objects.equals(safetyStock, other.safetyStock) ? null : safetyStock);
        }
    }

    private final InventoryUnitOfWork stock;
    private final Map<Long, Map<String, AuditedLevel>> levelsBefore = new TreeMap<>();

    StockAudit(InventoryUnitOfWork stock, Set<Long> productIds) {
        this.stock = stock;
        productIds.forEach(id -> levelsBefore.put(id, getLevelsByLocation(id)));
    }

    List<AuditedChange> listDifferences(AuditAction action) {
        List<AuditedChange> differences = new ArrayList<>();
        levelsBefore.forEach((id, before) -> {
            Map<String, AuditedLevel> after = getLevelsByLocation(id);
            if (!before.equals(after)) {
                differences.add(
                        new AuditedChange(action, id, subtractLevels(before, after), subtractLevels(after, before)));
            }
        });
        return differences;
    }

    private static Map<String, AuditedLevel> subtractLevels(
            Map<String, AuditedLevel> levels, Map<String, AuditedLevel> otherLevels) {
        Map<String, AuditedLevel> difference = new LinkedHashMap<>(2);
        levels.forEach((location, level) -> {
            AuditedLevel other = otherLevels.get(location);
            if (!level.equals(other)) {
                difference.put(location, other == null ? level : level.withoutEqualFields(other));
            }
        });
        return difference;
    }

    /** An empty row is left out, since it equals a missing one. */
    private Map<String, AuditedLevel> getLevelsByLocation(long productId) {
        Map<String, AuditedLevel> levels = new LinkedHashMap<>(2);
        for (Inventory row : stock.getRows(productId)) {
            StockLevel level = row.getLevel();
            if (level.getOnHand() != 0 || level.available() != 0 || row.getSafetyStock() != 0) {
                levels.put(
                        row.getLocation(),
                        new AuditedLevel(level.getOnHand(), level.available(), row.getSafetyStock()));
            }
        }
        return levels;
    }
}
