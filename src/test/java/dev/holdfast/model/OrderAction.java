package dev.holdfast.model;

import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ShopApiFixture;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What staff do to an order. Equal actions have one idempotency key, so the second is a retry. */
interface OrderAction extends Action {
    int order();

    String apply(ReferenceOrder model);

    @Override
    default String predict(ReferenceModel model) {
        return model.applyOnce(this, () -> model.changeOrder(order(), this::apply));
    }

    record CreateShipment(int order, int product, long quantity, String location) implements OrderAction {
        @Override
        public String apply(ReferenceOrder model) {
            return model.ship(this);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.postToOrder(
                    this,
                    "shipments",
                    Map.of("items", List.of(shop.getProduct(product).withQuantity(quantity)), "location", location));
        }
    }

    record Reallocate(int order, int product, long quantity, String from) implements OrderAction {
        @Override
        public String apply(ReferenceOrder model) {
            return model.reallocate(this);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.postToOrder(
                    this,
                    "reallocations",
                    Map.of(
                            "items",
                            List.of(shop.getProduct(product).withQuantity(quantity)),
                            "from",
                            from,
                            "to",
                            ReferenceModel.getOtherLocation(from)));
        }
    }

    record Exchange(int order, int product, long quantity, int replacement, boolean restock) implements OrderAction {
        @Override
        public String apply(ReferenceOrder model) {
            return model.exchange(this);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.postToOrder(
                    this,
                    "exchanges",
                    Map.of(
                            "items",
                            List.of(withField(
                                    shop.getProduct(product).withQuantity(quantity),
                                    "replacementSku",
                                    shop.getProduct(replacement).sku())),
                            "restock",
                            restock,
                            "location",
                            "main"));
        }
    }

    /** A return if {@code shipped}, and otherwise a removal. {@code sequence} makes otherwise equal actions differ. */
    record Reverse(
            int order, boolean shipped, int product, long quantity, boolean restock, Long refundAmount, int sequence)
            implements OrderAction {
        @Override
        public String apply(ReferenceOrder model) {
            return model.reverse(this);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.postToOrder(this, getPath(), createBody(shop));
        }

        String getPath() {
            return shipped ? "returns" : "removals";
        }

        Map<String, Object> createBody(SystemUnderTest shop) {
            var body = withField(
                    Map.of("items", List.of(shop.getProduct(product).withQuantity(quantity)), "restock", restock),
                    "refundAmount",
                    refundAmount);
            return withField(body, "location", shipped ? "main" : null);
        }
    }

    record CreateRefund(int order, long amount, String reason) implements OrderAction {
        @Override
        public String apply(ReferenceOrder model) {
            return model.createRefund(this);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.postToOrder(this, "refunds", Map.of("amount", amount, "reason", reason));
        }
    }

    /** Changes the order's oldest refund. {@code transition} is {@code done}, {@code void} or {@code reopen}. */
    record ChangeRefund(int order, String transition, String payoutReference) implements OrderAction {
        @Override
        public String apply(ReferenceOrder model) {
            return model.changeRefund(this);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            String refundId = shop.getAdmin().listAll("/admin/refunds?orderId={}", getId(shop.getOrder(order))).stream()
                    .map(ShopApiFixture::getId)
                    .findFirst()
                    .orElse(UUID.randomUUID().toString());
            return shop.getAdmin()
                    .post(
                            "/admin/refunds/" + refundId + "/" + transition,
                            transition.equals("done") ? Map.of("reference", payoutReference) : Map.of("note", "Model"));
        }
    }

    record UpdateMetadata(int order, String note) implements OrderAction {
        @Override
        public String apply(ReferenceOrder model) {
            return model.setNote(note);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin()
                    .patch("/admin/orders/" + getId(shop.getOrder(order)), Map.of("metadata", Map.of("note", note)));
        }
    }
}
