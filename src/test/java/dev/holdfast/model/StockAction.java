package dev.holdfast.model;

import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;

import dev.holdfast.support.ApiResponse;
import java.util.Map;
import java.util.UUID;

/** Plans or counts the stock of a product that has some. Equal actions have one idempotency key. */
interface StockAction extends Action {
    /** At {@code main}. */
    record SetSafetyStock(int product, long quantity) implements StockAction {
        @Override
        public String predict(ReferenceModel model) {
            model.getProduct(product).safetyStock = quantity;
            return "200";
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin()
                    .put(
                            "/admin/stock/" + shop.getProduct(product).id() + "/locations/main",
                            Map.of("safetyStock", quantity));
        }
    }

    /** Finds one unit more at {@code East} than the shop started with, as of its start. */
    record CountLate(int product, int sequence) implements StockAction {
        @Override
        public String predict(ReferenceModel model) {
            return model.applyOnce(this, () -> model.getProduct(product).countLate());
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            long onHand = ShopStateSnapshot.getFirstReceipts(product).getLast().quantity() + 1;
            return shop.postWithKey(
                    this,
                    "/admin/stock/counts",
                    Map.of(
                            "sku",
                            shop.getProduct(product).sku(),
                            "location",
                            "East",
                            "onHand",
                            onHand,
                            "countedAt",
                            shop.startedAt()));
        }
    }

    /** Expects {@link #QUANTITY} units at {@code East}, from {@code main} or from a supplier. */
    record ExpectStock(int product, boolean isTransfer) implements StockAction {
        static final long QUANTITY = 2;

        @Override
        public String predict(ReferenceModel model) {
            return model.applyOnce(this, () -> model.expectStock(this));
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            var body = Map.of(
                    "sku",
                    shop.getProduct(product).sku(),
                    "quantity",
                    QUANTITY,
                    "location",
                    "East",
                    "expectedAt",
                    "2090-01-01T00:00:00Z");
            ApiResponse response = shop.postWithKey(
                    this, "/admin/incoming-stock", withField(body, "fromLocation", isTransfer ? "main" : null));
            if (response.status() == 201) {
                shop.incomingIds().put(this, getId(response.parseJson()));
            }
            return response;
        }

        String getIncomingId(SystemUnderTest shop) {
            return shop.incomingIds().getOrDefault(this, new UUID(0, 0).toString());
        }
    }

    /** Receives one unit. */
    record ReceiveExpected(ExpectStock expected, int sequence) implements StockAction {
        @Override
        public String predict(ReferenceModel model) {
            return model.applyOnce(
                    this, () -> model.getProduct(expected.product()).receiveExpected(expected));
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.postWithKey(
                    this,
                    "/admin/stock/receipts",
                    withField(
                            shop.getProduct(expected.product()).withQuantity(1),
                            "incomingId",
                            expected.getIncomingId(shop)));
        }
    }

    record CloseExpected(ExpectStock expected) implements StockAction {
        @Override
        public String predict(ReferenceModel model) {
            return model.getProduct(expected.product()).outstanding.replace(expected, 0L) == null
                    ? "404 NOT_FOUND"
                    : "200";
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin()
                    .post("/admin/incoming-stock/" + expected.getIncomingId(shop) + "/close", Map.of("note", "Model"));
        }
    }
}
