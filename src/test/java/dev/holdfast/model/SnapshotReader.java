package dev.holdfast.model;

import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static java.util.stream.Collectors.toMap;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Reads a {@link ShopStateSnapshot} through the API. */
record SnapshotReader(SystemUnderTest system) {
    ShopStateSnapshot readShop() {
        List<JsonNode> orders = system.client().storefront().listAll("/orders?customerId={}", system.customer());
        Map<String, Integer> keysById = orders.stream().collect(toMap(ShopApiFixture::getId, SnapshotReader::getKey));
        return new ShopStateSnapshot(
                system.items().stream().map(item -> readProduct(item, keysById)).toList(),
                orders.stream()
                        .map(this::readOrder)
                        .sorted(Comparator.comparingInt(ShopStateSnapshot.Order::key))
                        .toList());
    }

    private ShopStateSnapshot.Product readProduct(TestProduct item, Map<String, Integer> keysById) {
        ApiClient admin = system.getAdmin();
        JsonNode product = admin.get(item.getAdminPath()).expectStatus(200);
        JsonNode stock = admin.get("/admin/stock/{}", item.id()).expectStatus(200);
        var levels = new HashMap<>(stock.required("locations")
                .valueStream()
                .collect(toMap(level -> getText(level, "location"), StockLevelSnapshot::of)));
        levels.putIfAbsent("East", new StockLevelSnapshot(0, 0, 0));
        return new ShopStateSnapshot.Product(
                getStatus(product),
                getLong(product, "price"),
                product.required("stock").isNull() ? null : getLong(product, "stock"),
                levels,
                getLong(stock, "backordered"),
                getLong(stock, "incoming"),
                stock.required("locations")
                        .valueStream()
                        .mapToLong(level -> getLong(level, "safetyStock"))
                        .sum(),
                product.required("options").path("size").asString(null),
                admin.listAll("/admin/ledger?productId={}", item.id()).stream()
                        .map(entry -> new ShopStateSnapshot.Entry(
                                getText(entry, "type"),
                                getLong(entry, "quantity"),
                                getText(entry, "location"),
                                keysById.get(getText(entry, "reference"))))
                        .toList());
    }

    private ShopStateSnapshot.Order readOrder(JsonNode order) {
        return new ShopStateSnapshot.Order(
                getKey(order),
                getStatus(order),
                getText(order, "cancelReason"),
                getLong(order, "total"),
                order.required("items").valueStream().map(this::readLine).toList(),
                getReference(order, "paymentReference"),
                order.required("payments")
                        .valueStream()
                        .map(payment -> new ShopStateSnapshot.Payment(
                                getReference(payment, "reference"), getLong(payment, "amount")))
                        .toList(),
                system.getAdmin().listAll("/admin/refunds?orderId={}", getId(order)).stream()
                        .map(refund -> new ShopStateSnapshot.Refund(
                                getReference(refund, "paymentReference"),
                                getLong(refund, "amount"),
                                getText(refund, "reason"),
                                getStatus(refund)))
                        .toList(),
                getLong(order, "amountPaid") - getLong(order, "refunded"),
                order.required("shipments")
                        .valueStream()
                        .map(shipment -> new ShopStateSnapshot.Shipment(
                                getText(shipment, "location"),
                                shipment.required("items")
                                        .valueStream()
                                        .collect(toMap(this::getProductNumber, item -> getLong(item, "quantity")))))
                        .toList(),
                order.required("metadata").path("note").asString(null));
    }

    private ShopStateSnapshot.Line readLine(JsonNode line) {
        var unshipped = new HashMap<>(line.required("allocations")
                .valueStream()
                .collect(toMap(
                        allocation -> getText(allocation, "location"),
                        allocation -> getLong(allocation, "unshipped"))));
        unshipped.put(ShopStateSnapshot.BACKORDERED, getLong(line, "backordered"));
        unshipped.values().removeIf(count -> count == 0);
        return new ShopStateSnapshot.Line(
                getProductNumber(line),
                getLong(line, "unitPrice"),
                getLong(line, "quantity"),
                unshipped,
                getLong(line, "removed"),
                getLong(line, "shipped"),
                getLong(line, "returned"),
                getLong(line, "exchanged"));
    }

    private int getProductNumber(JsonNode line) {
        return system.items().indexOf(new TestProduct(getLong(line, "productId"), getText(line, "sku")));
    }

    /** Without the prefix that makes it unique among tests. */
    private String getReference(JsonNode node, String field) {
        String reference = getText(node, field);
        return reference == null ? null : reference.substring(system.getKey("").length());
    }

    private static int getKey(JsonNode order) {
        return Integer.parseInt(getText(order, "reference"));
    }

    private static String getText(JsonNode node, String field) {
        return node.required(field).isNull() ? null : node.get(field).asString();
    }

    private static long getLong(JsonNode node, String field) {
        return node.required(field).asLong();
    }
}
