package dev.holdfast.csv.importer;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.csv.mapping.ImportField;
import dev.holdfast.ledger.StockKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the product of each row of a stock file. An instance handles one upload. */
final class StockKeyResolver {
    private record ChunkRange(int firstRow, int lastRow) {
        static ChunkRange of(List<StockRow> rows) {
            return rows.isEmpty()
                    ? new ChunkRange(0, 0)
                    : new ChunkRange(rows.getFirst().row(), rows.getLast().row());
        }
    }

    private final ProductLookupRepository products;
    private final SkuConversionDetector conversions;
    private final boolean skipsUnknownSkus;

    /** What validation found, at 8 bytes a row, for the chunks that have no unknown SKU. */
    private final Map<ChunkRange, long[]> productIdsByChunk = new ConcurrentHashMap<>();

    StockKeyResolver(ProductLookupRepository products, boolean skipsUnknownSkus) {
        this.products = products;
        this.conversions = new SkuConversionDetector(products);
        this.skipsUnknownSkus = skipsUnknownSkus;
    }

    /** As {@link #resolveKeys}, for which it keeps the ids. */
    Map<StockKey, StockRow> validateKeys(List<StockRow> rows, ChunkResult result) {
        Map<StockKey, StockRow> rowsByKey = lookUpKeys(rows, result);
        if (rowsByKey.size() == rows.size()) {
            productIdsByChunk.put(
                    ChunkRange.of(rows),
                    rowsByKey.keySet().stream().mapToLong(StockKey::productId).toArray());
        }
        return rowsByKey;
    }

    /**
     * Returns the rows whose products exist, and records the others in {@code result}. The ids may be as old as the
     * validation, so compare a product's SKU before changing its stock.
     */
    Map<StockKey, StockRow> resolveKeys(List<StockRow> rows, ChunkResult result) {
        long[] productIds = productIdsByChunk.remove(ChunkRange.of(rows));
        if (productIds == null) {
            return lookUpKeys(rows, result);
        }
        Map<StockKey, StockRow> rowsByKey = LinkedHashMap.newLinkedHashMap(rows.size());
        for (int index = 0; index < productIds.length; index++) {
            rowsByKey.put(new StockKey(productIds[index], rows.get(index).location()), rows.get(index));
        }
        return rowsByKey;
    }

    private Map<StockKey, StockRow> lookUpKeys(List<StockRow> rows, ChunkResult result) {

        Map<String, Long> ids =
                products.findIdsBySku(rows.stream().map(row -> row.sku().text()).collect(toSet()));
        Map<String, String> violations = conversions.findViolations(rows.stream()
                .map(row -> row.sku().text())
                .filter(sku -> !ids.containsKey(sku))
                .toList());
        Map<StockKey, StockRow> rowsByKey = new LinkedHashMap<>();
        for (StockRow row : rows) {
            String sku = row.sku().text();
            Long id = ids.get(sku);
            if (id != null) {
                rowsByKey.put(new StockKey(id, row.location()), row);
                continue;
            }
            row.source().addError(ImportField.SKU, violations.getOrDefault(sku, sku + " belongs to no product"));
            if (skipsUnknownSkus) {
                result.addSkippedRow(
                        row.row(), row.source().getErrors().getFirst().message());
            } else {
                result.addErrors(row.source().getErrors());
            }
        }
        return rowsByKey;
    }
}
