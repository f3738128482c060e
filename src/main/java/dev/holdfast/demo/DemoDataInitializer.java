package dev.holdfast.demo;

import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.catalog.category.CategoryRequest;
import dev.holdfast.catalog.category.CategoryService;
import dev.holdfast.inventory.StockMovementRequest;
import dev.holdfast.inventory.StockMovementService;
import dev.holdfast.inventory.location.Location;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.order.FulfilmentService;
import dev.holdfast.order.OrderService;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.request.CancelOrderRequest;
import dev.holdfast.order.request.Charge;
import dev.holdfast.order.request.ItemQuantity;
import dev.holdfast.order.request.ItemReversalRequest;
import dev.holdfast.order.request.PaymentNotification;
import dev.holdfast.order.request.PlaceOrderRequest;
import dev.holdfast.order.request.ShippingAddress;
import dev.holdfast.platform.jdbc.EmptyDatabaseCheck;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import dev.holdfast.product.ProductCreationService;
import dev.holdfast.reconciliation.ReconciliationService;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Seeds an empty database with a fictional tea shop, through the services that the API calls. */
@Component
@ConditionalOnBooleanProperty("holdfast.demo")
class DemoDataInitializer implements ApplicationRunner {
    private static final Caller DEMO_CALLER = Caller.ofKey("demo", "demo", Set.of(Scope.ADMIN));
    private static final long LOW_STOCK_THRESHOLD = 10;

    private record DemoProduct(String category, String sku, String name, long price, long units) {}

    private static final List<DemoProduct> DEMO_PRODUCTS = List.of(
            new DemoProduct("Tea", "TEA-SEN", "Sencha, 100 g", 1150, 140),
            new DemoProduct("Tea", "TEA-OOL", "Roasted oolong, 100 g", 1400, 90),
            new DemoProduct("Tea", "TEA-BAR", "Barley tea, 300 g", 650, 200),
            new DemoProduct("Teaware", "POT-IRON", "Cast-iron teapot", 6800, 18),
            new DemoProduct("Teaware", "CUP-CEL", "Celadon cup", 1900, 60),
            new DemoProduct("Teaware", "WHISK", "Bamboo whisk", 1600, 15),
            new DemoProduct("Gifts", "BOX-TASTE", "Tasting box", 3900, 45),
            new DemoProduct("Gifts", "BOX-FIRST", "First-flush tin, numbered", 5400, 0));

    private final JdbcClient db;
    private final CategoryService categories;
    private final ProductCreationService products;
    private final LocationService locations;
    private final StockMovementService movements;
    private final OrderService orders;
    private final FulfilmentService fulfilment;
    private final ReconciliationService reconciliation;
    private final DemoFeatureSeeder features;

    DemoDataInitializer(
            JdbcClient db,
            CategoryService categories,
            ProductCreationService products,
            LocationService locations,
            StockMovementService movements,
            OrderService orders,
            FulfilmentService fulfilment,
            ReconciliationService reconciliation,
            DemoFeatureSeeder features) {
        this.features = features;
        this.db = db;
        this.categories = categories;
        this.products = products;
        this.locations = locations;
        this.movements = movements;
        this.orders = orders;
        this.fulfilment = fulfilment;
        this.reconciliation = reconciliation;
    }

    @Override
    public void run(ApplicationArguments arguments) {
        EmptyDatabaseCheck.requireEmptyDatabase(db, "HOLDFAST_DEMO");
        Map<String, Long> categoryIds = new HashMap<>();
        List<Long> ids = new ArrayList<>();
        for (DemoProduct item : DEMO_PRODUCTS) {
            long categoryId = categoryIds.computeIfAbsent(
                    item.category(),
                    name -> categories
                            .createCategory(new CategoryRequest(name, null), null)
                            .id());
            var details = ProductDetails.of(item.sku(), item.name(), item.price(), categoryId, LOW_STOCK_THRESHOLD);
            ids.add(products.createProduct(details, item.units(), null, DEMO_CALLER));
        }
        long senchaId = ids.get(0);
        locations.createLocation(new Location("stall", "Market stall", 10, true, true, true), null);
        movements.transferStock(
                new StockMovementRequest.Transfer(senchaId, null, 20, LocationService.MAIN, "stall", "For the weekend"),
                "demo-transfer",
                DEMO_CALLER.actor());
        IntStream.range(0, 28)
                .forEach(orderIndex -> createDemoOrder(orderIndex, ids.get(orderIndex % (ids.size() - 1))));
        movements.receiveStock(
                new StockMovementRequest.Receipt(
                        ids.get(1), null, 30, LocationService.MAIN, "Autumn delivery", null, 620L),
                "demo-receipt",
                DEMO_CALLER.actor());
        movements.adjustStock(
                new StockMovementRequest.Adjustment(senchaId, null, -2, LocationService.MAIN, "Water damage"),
                "demo-damage",
                DEMO_CALLER.actor());
        features.seedFeatures(DEMO_CALLER);
        reconciliation.reconcileFully(false);
    }

    /** {@code orderIndex} selects the order's final status, so that the demo data covers every status. */
    private void createDemoOrder(int orderIndex, long productId) {
        String key = "demo-" + orderIndex;
        long quantity = 1L + orderIndex % 3;
        var address = new ShippingAddress(
                "Demo customer", (1 + orderIndex) + " Example Street", null, "Exampleton", null, "12345", "US", null);
        OrderView order = orders.placeOrder(
                new PlaceOrderRequest(
                        "customer-" + (1 + orderIndex % 11),
                        List.of(PlaceOrderRequest.Item.atCataloguePrice(productId, quantity)),
                        List.of(new Charge("Shipping", 490, Charge.Type.SHIPPING)),
                        null,
                        null,
                        null,
                        null,
                        null,
                        address,
                        null),
                key,
                DEMO_CALLER);
        int stage = orderIndex % 5;
        if (stage == 1) {
            orders.cancelOrder(order.id(), CancelOrderRequest.IF_UNPAID, DEMO_CALLER);
        }
        if (stage >= 2) {
            orders.reportPayment(
                    order.id(),
                    new PaymentNotification(key, order.total(), PaymentNotification.Outcome.SUCCEEDED, null),
                    DEMO_CALLER);
        }
        if (stage >= 3) {
            fulfilment.shipOrder(order.id(), null, DEMO_CALLER);
        }
        if (orderIndex % 10 == 4) {
            fulfilment.returnItems(
                    order.id(),
                    new ItemReversalRequest(
                            List.of(new ItemQuantity(productId, null, quantity)), true, null, LocationService.MAIN),
                    key + "-return",
                    DEMO_CALLER);
        }
    }
}
