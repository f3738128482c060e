package dev.holdfast.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.openapi.Defaulted;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The editable fields of a product. The constructor replaces null with the default of each field that has one. */
public record ProductDetails(
        String sku,
        String name,
        long price,
        @Nullable String description,
        @Nullable String imageUrl,
        @Nullable Long categoryId,
        @Nullable Long lowStockAt,
        @Nullable Instant saleStartsAt,
        @Nullable Long limitPerCustomer,
        @Nullable String limitGroup,
        @Nullable String barcode,
        @Nullable String groupCode,
        @Defaulted Map<String, String> options,
        @Defaulted Boolean draft,
        @Defaulted Boolean trackInventory,
        @Defaulted Boolean requiresShipping,
        @Defaulted List<BundleComponent> components,
        @Defaulted Long backorderLimit) {

    /** An HTTP(S) URL or a path. Other schemes, such as {@code javascript:}, would run in a storefront's page. */
    private static final Pattern IMAGE_URL = Pattern.compile("(?i)https?://.+|[^:]*");

    public ProductDetails {
        sku = new Sku(sku).text();
        RequestValidation.requireText("name", name, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireRange("price", price, 0, RequestLimits.MAX_PRICE);
        RequestValidation.requireMaxLength("description", description, RequestLimits.MAX_DESCRIPTION_CHARS);
        RequestValidation.requireMaxLength("imageUrl", imageUrl, RequestLimits.MAX_URL_CHARS);
        RequestValidation.requireRange("lowStockAt", lowStockAt, 0, RequestLimits.MAX_UNITS_PER_LEVEL);
        RequestValidation.requireRange("limitPerCustomer", limitPerCustomer, 1, RequestLimits.MAX_UNITS_PER_LEVEL);
        RequestValidation.requireOptionalText("limitGroup", limitGroup, RequestLimits.MAX_SKU_CHARS);
        saleStartsAt =
                saleStartsAt == null ? null : RequestValidation.requireStorableTime("saleStartsAt", saleStartsAt);
        barcode = barcode == null ? null : TextNormalizer.trimSpaces(barcode);
        RequestValidation.requireOptionalText("barcode", barcode, RequestLimits.MAX_SKU_CHARS);
        groupCode = groupCode == null
                ? null
                : RequestValidation.requireCode("groupCode", groupCode, RequestLimits.MAX_SKU_CHARS);
        options = options == null || options.isEmpty() ? Map.of() : trimOptions(options);
        draft = requireNonNullElse(draft, false);
        trackInventory = requireNonNullElse(trackInventory, true);
        requiresShipping = requireNonNullElse(requiresShipping, true);
        components = requireNonNullElse(components, List.of());
        RequestValidation.requireSize("components", components, 0, RequestLimits.MAX_COMPONENTS_PER_BUNDLE);
        backorderLimit = requireNonNullElse(backorderLimit, 0L);
        RequestValidation.requireRange("backorderLimit", backorderLimit, 0, RequestLimits.MAX_UNITS_PER_LEVEL);
        if (!components.isEmpty() && !trackInventory) {
            throw ApiException.invalid("trackInventory", "must be true for a bundle");
        }
        if (backorderLimit > 0 && (!components.isEmpty() || !trackInventory || !requiresShipping)) {
            throw ApiException.invalid(
                    "backorderLimit", "must be 0 for a bundle, and for a product that is not tracked or not shipped");
        }
        if (imageUrl != null && !IMAGE_URL.matcher(imageUrl).matches()) {
            throw ApiException.invalid("imageUrl", "must be an http or https address, or a path");
        }
    }

    public static ProductDetails of(
            String sku, String name, long price, @Nullable Long categoryId, @Nullable Long lowStockAt) {
        return new ProductDetails(
                sku,
                name,
                price,
                null,
                null,
                categoryId,
                lowStockAt,
                null,
                null,
                null,
                null,
                null,
                Map.of(),
                false,
                true,
                true,
                List.of(),
                0L);
    }

    public ProductDetails withReferences(@Nullable String newGroupCode, List<BundleComponent> newComponents) {
        if (Objects.equals(newGroupCode, groupCode) && newComponents.equals(components)) {
            return this;
        }
        return new ProductDetails(
                sku,
                name,
                price,
                description,
                imageUrl,
                categoryId,
                lowStockAt,
                saleStartsAt,
                limitPerCustomer,
                limitGroup,
                barcode,
                newGroupCode,
                options,
                draft,
                trackInventory,
                requiresShipping,
                newComponents,
                backorderLimit);
    }

    /** Whether it has stock rows of its own. */
    public boolean hasOwnStock() {
        return trackInventory && components.isEmpty();
    }

    /** Equal for two variants of one group whose options differ only in order or letter case. Null outside a group. */
    public @Nullable UUID createVariantKey() {
        if (groupCode == null) {
            return null;
        }
        Stream<String> sortedOptions = options.entrySet().stream()
                .map(option ->
                        TextNormalizer.foldCase(option.getKey()) + '\0' + TextNormalizer.foldCase(option.getValue()))
                .sorted();
        return Sha256Hash.of(Stream.concat(Stream.of(TextNormalizer.foldCase(groupCode)), sortedOptions)
                .map(text -> text.getBytes(UTF_8))
                .toArray(byte[][]::new));
    }

    private static Map<String, String> trimOptions(Map<String, String> options) {
        RequestValidation.requireStringMap(
                "options",
                options,
                RequestLimits.MAX_OPTIONS_PER_PRODUCT,
                RequestLimits.MAX_OPTION_CHARS,
                RequestLimits.MAX_OPTION_CHARS);
        Map<String, String> trimmed = new LinkedHashMap<>();
        options.forEach(
                (name, value) -> trimmed.put(TextNormalizer.trimSpaces(name), TextNormalizer.trimSpaces(value)));
        if (trimmed.containsKey("") || trimmed.containsValue("") || trimmed.size() < options.size()) {
            throw ApiException.invalid("options", "must have distinct names, and no blank name or value");
        }
        return Collections.unmodifiableMap(trimmed);
    }
}
