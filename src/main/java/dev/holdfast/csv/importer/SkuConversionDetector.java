package dev.holdfast.csv.importer;

import static java.util.Objects.requireNonNull;

import dev.holdfast.catalog.ProductLookupRepository;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.springframework.util.function.SingletonSupplier;

/** Recognizes an unknown SKU as one that a spreadsheet has converted to a number. An instance handles one upload. */
final class SkuConversionDetector {
    private static final Pattern SCIENTIFIC_NOTATION = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");
    private static final Pattern INTEGER = Pattern.compile("[1-9]\\d*");

    private final ProductLookupRepository products;
    private final Supplier<List<Integer>> paddedLengths;

    SkuConversionDetector(ProductLookupRepository products) {
        this.products = products;
        this.paddedLengths = SingletonSupplier.of(products::findZeroPaddedSkuLengths)::obtain;
    }

    static boolean isScientificNotation(String text) {
        return text.contains("+") && SCIENTIFIC_NOTATION.matcher(text).matches();
    }

    /** Returns a violation for each of {@code unknownSkus} that was converted. */
    Map<String, String> findViolations(List<String> unknownSkus) {
        Map<String, String> violations = new HashMap<>();
        Map<String, String> skusByPaddedSku = new HashMap<>();
        for (String sku : unknownSkus) {
            if (isScientificNotation(sku)) {
                violations.put(
                        sku,
                        "is " + sku
                                + ", which a spreadsheet has rounded. Format the column as text, and enter it again");
            } else if (!paddedLengths.get().isEmpty() && INTEGER.matcher(sku).matches()) {
                paddedLengths.get().stream()
                        .filter(length -> length > sku.length())
                        .forEach(length -> skusByPaddedSku.put("0".repeat(length - sku.length()) + sku, sku));
            }
        }
        for (String paddedSku : products.findIdsBySku(skusByPaddedSku.keySet()).keySet()) {
            String sku = requireNonNull(skusByPaddedSku.get(paddedSku));
            violations.put(
                    sku,
                    "is %s, but %s exists: a spreadsheet has removed its leading zeros. Format the column as text, and enter it again"
                            .formatted(sku, paddedSku));
        }
        return violations;
    }
}
