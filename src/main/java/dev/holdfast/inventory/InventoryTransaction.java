package dev.holdfast.inventory;

import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A caller's part of a stock transaction. It runs again after a conflict, so it has no effect outside the database.
 *
 * @param apply changes stock in memory, and writes nothing
 * @param save writes the caller's own rows, after the stock has been written
 */
public record InventoryTransaction<T>(
        StockAccessRequest access, Function<InventoryUnitOfWork, T> apply, Consumer<T> save) {}
