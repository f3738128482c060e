package dev.holdfast.support;

import java.util.List;

/** The manual's table of scopes, independent of the code's rules. */
public final class ScopeRules {
    public static final List<String> SCOPES = List.of(
            "admin",
            "storefront",
            "read",
            "catalog:write",
            "stock:write",
            "fulfilment:write",
            "refunds:write",
            "metrics:read");

    private ScopeRules() {}

    public static boolean includes(String granted, String required) {
        return granted.equals(required)
                || granted.equals("admin")
                || (required.equals("read") && granted.endsWith(":write"));
    }

    /** {@code path} is below {@code /api/v1/admin} or {@code /console}. Fails for a change that is not in the table. */
    public static String getRequiredScope(String method, String path) {
        if (path.matches("/(api-keys|keys|webhooks|audit-log|audit|customers)\\b.*")) {
            return "admin";
        } else if (method.equals("GET")) {
            return path.matches("/products/(new|[^/]+/edit)") ? "catalog:write" : "read";
        } else if (path.matches(
                "/(stock|incoming|locations|imports/stock|reconciliation).*|/products/[^/]+/(receipts|adjustments|counts|safety-stock|transfers)")) {
            return "stock:write";
        } else if (path.matches("/(products|product-groups|groups|categories|imports/products)\\b.*")) {
            return "catalog:write";
        } else if (path.matches("/orders/[^/]+(|/ship|/shipments|/reallocations|/exchanges|/address)")) {
            return "fulfilment:write";
        } else if (path.matches("/refunds/.*|/orders/[^/]+/(refunds|removals|returns)(/preview)?")) {
            return "refunds:write";
        } else if (path.matches("/orders/[^/]+/cancel")) {
            return "storefront";
        }
        throw new AssertionError("No scope is documented for " + method + " " + path);
    }
}
