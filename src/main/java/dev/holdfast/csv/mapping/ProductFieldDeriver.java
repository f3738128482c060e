package dev.holdfast.csv.mapping;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.catalog.category.CategoryPathResolver;
import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import java.util.List;
import java.util.Objects;

/** Derives Holdfast's product fields from those that only other systems have. An explicit value takes precedence. */
public final class ProductFieldDeriver {
    /** The stock cell of a variant that sells its parent's units. */
    static final String SHARED_STOCK = "parent";

    /** Other systems allow backorders without a limit. */
    private static final long BACKORDER_LIMIT = 1_000_000;

    private ProductFieldDeriver() {}

    public static void deriveFields(MappedRow row) {
        if (!row.isBlank(ImportField.VARIANT_IMAGE_URL)) {
            row.setText(ImportField.IMAGE_URL, row.getText(ImportField.VARIANT_IMAGE_URL));
        }
        if (!row.isBlank(ImportField.FALLBACK_CATEGORY)) {
            row.setTextIfBlank(
                    ImportField.CATEGORY, CategoryPathResolver.escapeName(row.getText(ImportField.FALLBACK_CATEGORY)));
        }
        if (!row.isBlank(ImportField.TYPE)) {
            row.setTextIfBlank(ImportField.REQUIRES_SHIPPING, !VariantResolver.hasType(row, "virtual"));
        }
        if (!row.isBlank(ImportField.SALE_PRICE)) {
            row.addWarning("The sale price " + TextNormalizer.abbreviate(row.getText(ImportField.SALE_PRICE))
                    + " is not imported. The rest of the row is, at the regular price.");
        }
        deriveListing(row);
        deriveTracking(row);
        deriveBackorderLimit(row);
    }

    public static boolean parseBoolean(String text) {
        return switch (TextNormalizer.foldCase(text)) {
            case "true", "yes", "y", "1", "1.0" -> true;
            case "false", "no", "n", "0", "0.0" -> false;
            default ->
                throw ApiException.invalid("boolean", "must be true or false, not " + TextNormalizer.abbreviate(text));
        };
    }

    /** Besides 1, there are numbers for private, draft and pending products. */
    static boolean parsePublished(String text) {
        return Character.isLetter(text.charAt(0))
                ? parseBoolean(text)
                : LocalizedNumberParser.parseWholeNumber(text) == 1;
    }

    private static void deriveListing(MappedRow row) {
        Boolean isPublished = row.parseValue(ImportField.PUBLISHED, ProductFieldDeriver::parsePublished);
        String status = row.parseValue(ImportField.STATUS, ProductFieldDeriver::parseStatus);
        if (isPublished != null || status != null) {
            boolean isDraft = Objects.equals(isPublished, false) || "draft".equals(status) || "unlisted".equals(status);
            row.setTextIfBlank(ImportField.DRAFT, isDraft);
            if (status != null || !isDraft) {
                row.setTextIfBlank(ImportField.DISCONTINUED, "archived".equals(status));
            }
        }
    }

    private static String parseStatus(String text) {
        String status = TextNormalizer.foldCase(text);
        if (!List.of("active", "draft", "unlisted", "archived").contains(status)) {
            throw ApiException.invalid(
                    "status", "must be active, draft, unlisted or archived, not " + TextNormalizer.abbreviate(text));
        }
        return status;
    }

    private static void deriveTracking(MappedRow row) {
        if (row.hasCell(ImportField.INVENTORY_TRACKER)) {
            row.setTextIfBlank(ImportField.TRACK_INVENTORY, !row.isBlank(ImportField.INVENTORY_TRACKER));
            if (isFalse(row, ImportField.TRACK_INVENTORY)) {
                if (requireNonNullElse(row.parseQuantity(ImportField.TOTAL_STOCK), 0L) > 0) {
                    row.addWarning(row.getTitle(ImportField.TOTAL_STOCK)
                            + " is not imported, because the product is not tracked.");
                }
                row.setText(ImportField.TOTAL_STOCK, null);
            }
        } else if (!row.isBlank(ImportField.IN_STOCK) && row.hasCell(ImportField.STOCK)) {
            // A product that is out of stock and has no quantity is tracked at 0, so that it stays sold out.
            row.setTextIfBlank(
                    ImportField.TRACK_INVENTORY,
                    !row.isBlank(ImportField.STOCK)
                            || (!row.getText(ImportField.IN_STOCK).equalsIgnoreCase("backorder")
                                    && isFalse(row, ImportField.IN_STOCK)));
        }
        if (row.getText(ImportField.STOCK).equalsIgnoreCase(SHARED_STOCK)) {
            row.addWarning("Stock that is shared with the parent is not imported. The rest of the row is.");
            row.setText(ImportField.STOCK, null);
        }
    }

    private static void deriveBackorderLimit(MappedRow row) {
        Boolean isAllowed =
                row.parseValue(ImportField.ALLOW_BACKORDERS, text -> switch (TextNormalizer.foldCase(text)) {
                    case "continue", "notify" -> true;
                    case "deny" -> false;
                    default -> parseBoolean(text);
                });
        if (isAllowed == null) {
            return;
        }
        boolean isApplicable = isAllowed && !isFalse(row, ImportField.TRACK_INVENTORY);
        boolean isShipped = !isFalse(row, ImportField.REQUIRES_SHIPPING);
        if (isApplicable && !isShipped) {
            row.addWarning(row.getTitle(ImportField.ALLOW_BACKORDERS)
                    + " is not imported, because a product that needs no shipping cannot be backordered.");
        }
        row.setTextIfBlank(ImportField.BACKORDER_LIMIT, isApplicable && isShipped ? BACKORDER_LIMIT : 0);
    }

    private static boolean isFalse(MappedRow row, ImportField field) {
        return Objects.equals(row.parseValue(field, ProductFieldDeriver::parseBoolean), false);
    }
}
