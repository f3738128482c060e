package dev.holdfast.inventory;

import java.util.Set;

/** A count is stored as a difference from the stock row, so it is only right on a row that agrees with the ledger. */
public interface DriftRepair {
    /** Rebuilds the drifted rows of these products. Call it outside a transaction. */
    void repairProducts(Set<Long> productIds);
}
