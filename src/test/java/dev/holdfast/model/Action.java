package dev.holdfast.model;

import static dev.holdfast.support.ShopApiFixture.getId;

import dev.holdfast.support.ApiResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * One thing that can happen to a shop. Products are numbered from 0, and an order goes by the number of its key. A new
 * call needs a record here, its rule in {@link ReferenceModel}, and a weight in {@link Scenario}.
 */
interface Action {

    /** The outcome that the rules call for, such as {@code 201} or {@code 409 OUT_OF_STOCK}. */
    String predict(ReferenceModel model);

    ApiResponse send(SystemUnderTest shop);

    /** {@code discount} and {@code tax} are for the whole line. */
    record Line(int product, long quantity, long discount, long tax) {}

    /** A null {@code expectedTotal} accepts any total. */
    record Place(int key, List<Line> lines, long shipping, long coupon, Long expectedTotal, int holdHours)
            implements Action {
        @Override
        public String predict(ReferenceModel model) {
            return model.placeOrder(this);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            var body = new HashMap<String, Object>();
            body.put(
                    "items",
                    lines.stream()
                            .map(line -> Map.of(
                                    "sku",
                                    shop.getProduct(line.product()).sku(),
                                    "quantity",
                                    line.quantity(),
                                    "discount",
                                    line.discount(),
                                    "tax",
                                    line.tax()))
                            .toList());
            body.put(
                    "charges",
                    List.of(
                            Map.of("label", "Shipping", "amount", shipping, "type", "SHIPPING"),
                            Map.of("label", "Coupon", "amount", -coupon)));
            body.put("holdSeconds", Duration.ofHours(holdHours).toSeconds());
            if (expectedTotal != null) {
                body.put("expectedTotal", expectedTotal);
            }
            return shop.place(key, body);
        }
    }

    /** A notification for {@link #PART} if it is partial, and otherwise for the order's total plus {@code excess}. */
    record Pay(int order, String reference, long excess, boolean partial, boolean succeeded) implements Action {
        static final long PART = 40;

        long calculateAmount(long total) {
            return partial ? PART : Math.max(total + excess, 0);
        }

        @Override
        public String predict(ReferenceModel model) {
            return model.changeOrder(order, found -> found.pay(this));
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            JsonNode placed = shop.getOrder(order);
            return shop.client()
                    .storefront()
                    .post(
                            "/orders/" + getId(placed) + "/payments",
                            Map.of(
                                    "reference",
                                    shop.getKey(reference),
                                    "amount",
                                    calculateAmount(placed.required("total").asLong()),
                                    "partial",
                                    partial,
                                    "outcome",
                                    succeeded ? "SUCCEEDED" : "FAILED"));
        }
    }

    /** With a null {@code refund}, it has no body. */
    record Cancel(int order, Boolean refund, boolean restock) implements Action {
        @Override
        public String predict(ReferenceModel model) {
            return model.changeOrder(order, found -> found.cancel(this));
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.client()
                    .cancelOrder(
                            shop.getOrder(order), refund == null ? null : Map.of("refund", refund, "restock", restock));
        }
    }

    record Hold(int order, int hours) implements Action {
        @Override
        public String predict(ReferenceModel model) {
            return model.changeOrder(order, found -> found.hold(hours));
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.client()
                    .changeHold(shop.getOrder(order), Duration.ofHours(hours).toSeconds());
        }
    }

    record Ship(int order) implements Action {
        @Override
        public String predict(ReferenceModel model) {
            return model.changeOrder(order, ReferenceOrder::shipAll);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.client().shipOrder(shop.getOrder(order));
        }
    }

    record AdvanceClock() implements Action {
        @Override
        public String predict(ReferenceModel model) {
            return model.advanceOneHour();
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            shop.clock().advance(Duration.ofHours(1));
            return shop.awaitTimeouts();
        }
    }

    /** A {@code RECEIPT} or an {@code ADJUSTMENT}. */
    record MoveStock(int key, String type, int product, long quantity) implements Action {
        @Override
        public String predict(ReferenceModel model) {
            return model.moveStock(this);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin()
                    .withIdempotencyKey(shop.getKey(key))
                    .post(
                            type.equals("RECEIPT") ? "/admin/stock/receipts" : "/admin/stock/adjustments",
                            Map.of(
                                    "productId",
                                    shop.getProduct(product).id(),
                                    "quantity",
                                    quantity,
                                    "location",
                                    "main",
                                    "note",
                                    "Model"));
        }
    }

    record Reprice(int product, long price) implements Action {
        @Override
        public String predict(ReferenceModel model) {
            model.getProduct(product).price = price;
            return "200";
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin().patch(shop.getProduct(product).getAdminPath(), Map.of("price", price));
        }
    }

    record Discontinue(int product) implements Action {
        @Override
        public String predict(ReferenceModel model) {
            model.getProduct(product).discontinued = true;
            return "204";
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin().delete(shop.getProduct(product).getAdminPath());
        }
    }

    record Relist(int product) implements Action {
        @Override
        public String predict(ReferenceModel model) {
            model.getProduct(product).discontinued = false;
            return "200";
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin().post(shop.getProduct(product).getAdminPath() + "/relist");
        }
    }
}
