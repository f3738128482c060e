package dev.holdfast.support;

import java.util.Map;

/** A product that a test has made. */
public record TestProduct(long id, String sku) {
    public static final long PRICE = 1_200;

    /** An order line, or the body of a receipt. */
    public Map<String, Object> withQuantity(long quantity) {
        return Map.of("sku", sku, "quantity", quantity);
    }

    public String getPath() {
        return "/products/" + id;
    }

    public String getAdminPath() {
        return "/admin" + getPath();
    }
}
