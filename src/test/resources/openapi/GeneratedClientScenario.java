import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/** A whole order, through the generated client alone. GeneratedClientTest compiles and runs it. */
public final class GeneratedClientScenario implements Runnable {
    private final String baseUri;
    private final ApiClient admin;
    private final ApiClient shopper;
    private final String customerId;
    private final String sku = createKey();

    public GeneratedClientScenario(String baseUri, String adminKey, String shopperToken, String customerId) {
        this.baseUri = baseUri;
        this.admin = createClient(adminKey);
        this.shopper = createClient(shopperToken);
        this.customerId = customerId;
    }

    @Override
    public void run() {
        try {
            long productId = createProduct();
            OrderView order = checkOutCart(productId);
            payShipAndReturn(order);
            verifyExportAndImport();
            verifyProblem();
            verifyFeed(order.getId());
            verifyEmptyWebhookTypes();
        } catch (ApiException | IOException e) {
            throw new AssertionError(e);
        }
    }

    private long createProduct() throws ApiException {
        var products = new ProductsApi(admin);
        var request = new CreateProductRequest()
                .sku(sku)
                .name("Mug")
                .price(1_000L)
                .stock(5L)
                .options(Map.of("Colour", "Red"));
        var created = products.createProductWithHttpInfo(request, createKey());
        long productId = created.getData().getId();
        String etag = created.getHeaders().get("ETag").getFirst();

        ProductView edited = products.editProduct(productId, new ProductDetails().price(1_250L), etag);

        assertThat(edited.getPrice()).isEqualTo(1_250);
        assertThat(edited.getOptions()).as("a field that the PATCH omits").containsEntry("Colour", "Red");
        assertThat(edited.getDescription()).isNull();
        return productId;
    }

    private OrderView checkOutCart(long productId) throws ApiException {
        var carts = new CartsApi(shopper);
        CartView cart = carts.putInCart(customerId, productId, new UpdateCartItemRequest().quantity(2L));
        assertThat(cart.getTotal()).isEqualTo(2_500);

        OrderView order = carts.checkOut(customerId, createKey(), new OrderOptions().charges(List.of()));

        assertThat(order.getStatus()).isEqualTo(OrderView.StatusEnum.PENDING_PAYMENT);
        assertThat(order.getShippingAddress()).isNull();
        return order;
    }

    private void payShipAndReturn(OrderView order) throws ApiException {
        var orders = new OrdersApi(admin);
        var payment = new PaymentNotification()
                .reference(createKey())
                .amount(order.getTotal())
                .outcome(PaymentNotification.OutcomeEnum.SUCCEEDED);
        assertThat(orders.reportPayment(order.getId(), payment).getPaidAt()).isNotNull();

        OrderView shipped =
                orders.createShipment(order.getId(), createKey(), new CreateShipmentRequest().trackingNumber("T-1"));
        assertThat(shipped.getStatus()).isEqualTo(OrderView.StatusEnum.SHIPPED);
        assertThat(shipped.getShipments().getFirst().getTrackingNumber()).isEqualTo("T-1");

        var reversal = new ItemReversalRequest()
                .addItemsItem(new ItemQuantity().sku(sku).quantity(1L))
                .restock(true);
        OrderView returned = orders.returnUnits(order.getId(), reversal, null, createKey());
        assertThat(returned.getRefunded()).isEqualTo(1_250);
    }

    private void verifyExportAndImport() throws ApiException, IOException {
        var spreadsheets = new SpreadsheetsApi(admin);
        File export = spreadsheets.exportStock();
        assertThat(Files.readString(export.toPath())).contains(sku);
        Files.delete(export.toPath());

        ImportReport report = spreadsheets.importStock(createKey(), "sku,on_hand\n" + sku + ",3\n", null, "main", null, null, null, null);
        assertThat(report.getChanged()).isEqualTo(1);
    }

    private void verifyProblem() {
        var request = new PlaceOrderRequest()
                .addItemsItem(new NewOrderItem().sku(sku).quantity(9L))
                .charges(List.of());

        ApiException failure =
                catchThrowableOfType(ApiException.class, () -> new OrdersApi(shopper).placeOrder(createKey(), request, null));

        assertThat(failure.getCode()).isEqualTo(409);
        Problem problem = shopper.getObjectMapper().readValue(failure.getResponseBody(), Problem.class);
        assertThat(problem.getCode()).isEqualTo(ErrorCode.OUT_OF_STOCK);
        assertThat(problem.getShortages().getFirst().getAvailable()).isEqualTo(3);
    }

    private void verifyFeed(UUID orderId) throws ApiException {
        var feed = new EventsApi(admin);
        var types = new ArrayList<String>();
        for (EventPage page = feed.listEvents(null, 500L);
                !page.getItems().isEmpty();
                page = feed.listEvents(page.getNextCursor(), 500L)) {
            for (Event event : page.getItems()) {
                if (event.getActualInstance() instanceof OrderEvent orderEvent
                        && orderEvent.getData().getOrderId().equals(orderId)) {
                    types.add(orderEvent.getType().getValue());
                }
            }
        }
        assertThat(types).containsExactly("order.placed", "order.paid", "order.shipped", "order.returned");
    }

    private void verifyEmptyWebhookTypes() throws ApiException {
        var events = new EventsApi(admin);
        WebhookView webhook =
                events.registerWebhook(new CreateWebhookRequest().url(baseUri).types(List.of()), null);
        events.deleteWebhook(webhook.getId());

        assertThat(webhook.getTypes()).as("null subscribes to every event type").isNull();
    }

    private ApiClient createClient(String token) {
        var client = new ApiClient();
        client.updateBaseUri(baseUri);
        return client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    }

    private static String createKey() {
        return UUID.randomUUID().toString();
    }
}
