package dev.holdfast.demo;

import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.catalog.group.ProductGroup;
import dev.holdfast.catalog.group.ProductGroupService;
import dev.holdfast.inventory.incoming.CreateIncomingStockRequest;
import dev.holdfast.inventory.incoming.IncomingStockService;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.order.OrderService;
import dev.holdfast.order.request.PlaceOrderRequest;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.product.ProductCreationService;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Adds variants, a bundle, a pre-order, a scheduled drop, a coupon and incoming stock to the demo shop. */
@Component
@ConditionalOnBooleanProperty("holdfast.demo")
class DemoFeatureSeeder {
    private final ProductCreationService products;
    private final ProductGroupService groups;
    private final IncomingStockService incoming;
    private final OrderService orders;
    private final JsonMapper json;
    private final Clock clock;

    DemoFeatureSeeder(
            ProductCreationService products,
            ProductGroupService groups,
            IncomingStockService incoming,
            OrderService orders,
            JsonMapper json,
            Clock clock) {
        this.products = products;
        this.groups = groups;
        this.incoming = incoming;
        this.orders = orders;
        this.json = json;
        this.clock = clock;
    }

    void seedFeatures(Caller caller) {
        groups.createGroup(new ProductGroup("HAORI", "Tea-room jacket"), null);
        long stock = 0;
        for (String color : List.of("Indigo", "Moss")) {
            for (String size : List.of("S", "M", "L")) {
                stock += 4;
                createProduct(
                        "HAORI-" + color.charAt(0) + size,
                        "Tea-room jacket, " + color + ", " + size,
                        8900,
                        stock,
                        Map.of("groupCode", "HAORI", "options", Map.of("color", color, "size", size)),
                        caller);
            }
        }
        createProduct(
                "SET-TWO",
                "Tea for two",
                9500,
                0,
                Map.of(
                        "components",
                        List.of(Map.of("sku", "POT-IRON", "quantity", 1), Map.of("sku", "CUP-CEL", "quantity", 2))),
                caller);
        createProduct(
                "WELCOME",
                "Coupon for the first 100 customers",
                0,
                100,
                Map.of("requiresShipping", false, "limitPerCustomer", 1),
                caller);
        Instant now = clock.instant();
        createProduct(
                "BOWL-DROP",
                "Raku bowl, limited",
                12000,
                25,
                Map.of("saleStartsAt", now.plus(Duration.ofDays(7)).toString(), "limitPerCustomer", 1),
                caller);
        long preOrderId =
                createProduct("TEA-SHIN", "Shincha, pre-order", 2400, 0, Map.of("backorderLimit", 50), caller);
        orders.placeOrder(
                json.convertValue(
                        Map.of(
                                "customerId",
                                "customer-1",
                                "holdSeconds",
                                86_400,
                                "items",
                                List.of(Map.of("productId", preOrderId, "quantity", 3))),
                        PlaceOrderRequest.class),
                "demo-pre-order",
                caller);
        expectStock("TEA-SHIN", now.plus(Duration.ofDays(30)), caller);
        expectStock("WHISK", now.minus(Duration.ofDays(2)), caller);
    }

    private long createProduct(
            String sku, String name, long price, long stock, Map<String, Object> otherFields, Caller caller) {
        Map<String, Object> fields = new HashMap<>(otherFields);
        fields.putAll(Map.of("sku", sku, "name", name, "price", price));
        return products.createProduct(json.convertValue(fields, ProductDetails.class), stock, null, caller);
    }

    private void expectStock(String sku, Instant expectedAt, Caller caller) {
        incoming.createIncomingStock(
                new CreateIncomingStockRequest(null, sku, 60, LocationService.MAIN, expectedAt, "PO-" + sku, null),
                "demo-" + sku,
                caller.actor());
    }
}
