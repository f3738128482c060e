package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class OrderQueryTest extends AbstractIntegrationTest {
    private final String customer = createUniqueName("customer");
    private TestProduct mug;

    @BeforeEach
    void stockMugs() {
        mug = shop.createProduct(100);
    }

    @Test
    void aCustomersOrdersAreListedNewestFirst() {
        JsonNode first = placeOrderFor(customer);
        JsonNode second = shop.cancelOrder(placeOrderFor(customer)).expectStatus(200);
        JsonNode third = placeOrderFor(customer);
        placeOrderFor(createUniqueName("other"));

        assertThat(storefront.listAll("/orders?customerId={}&limit=2", customer))
                .containsExactly(third, second, first);
        assertThat(storefront.listAll("/orders?customerId={}&status=CANCELLED", customer))
                .containsExactly(second);
    }

    @Test
    void customerIdsMatchExactly() {
        List<String> similarIds = List.of(customer, customer + " ", " " + customer, customer.toUpperCase(Locale.ROOT));
        List<JsonNode> orders = similarIds.stream().map(this::placeOrderFor).toList();

        for (int n = 0; n < orders.size(); n++) {
            assertThat(storefront.listAll("/orders?customerId={}", similarIds.get(n)))
                    .containsExactly(orders.get(n));
        }
    }

    @Test
    void storefrontQueryRequiresACustomerId() {
        storefront.get("/orders").expectInvalid("customerId");
    }

    @Test
    void adminFindsAnOrderByEachFilter() {
        String reference = createUniqueName("WEB");
        String payment = createUniqueName("payment");
        JsonNode unpaid = placeOrderFor(customer);
        JsonNode paid = shop.payOrder(shop.placeOrderWith(mug.withQuantity(1), "reference", reference), payment)
                .expectStatus(200);

        assertThat(admin.listAll("/admin/orders?productId={}", mug.id())).containsExactlyInAnyOrder(unpaid, paid);
        assertThat(admin.listAll("/admin/orders?productId={}&status=PAID", mug.id()))
                .containsExactly(paid);
        assertThat(admin.listAll("/admin/orders?customerId={}", customer)).containsExactly(unpaid);
        assertThat(admin.listAll("/admin/orders?reference={}", reference)).containsExactly(paid);
        assertThat(admin.listAll("/admin/orders?paymentReference={}", payment)).containsExactly(paid);
        assertThat(admin.listAll("/admin/orders?paymentReference={}", payment + " "))
                .isEmpty();
    }

    @Test
    void aPeriodIncludesItsStartAndNotItsEnd() {
        JsonNode earlier = placeOrderFor(customer);
        JsonNode later = placeOrderFor(customer);
        String boundary = later.get("createdAt").asString();

        assertThat(admin.listAll("/admin/orders?customerId={}&from={}", customer, boundary))
                .containsExactly(later);
        assertThat(admin.listAll("/admin/orders?customerId={}&to={}", customer, boundary))
                .containsExactly(earlier);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0190a1b2-c3d4-7e5f-8a6b-7c8d9e0f1a2b", "42", "nonsense", "1-1-1-1-1"})
    void anUnknownOrderIsNotFoundForAnyIdFormat(String unknown) {
        String path = "/orders/" + unknown;

        storefront.get(path).expectProblem(404, "NOT_FOUND");
        storefront.post(path + "/cancel").expectProblem(404, "NOT_FOUND");
        storefront.post(path + "/hold", Map.of("holdSeconds", 60)).expectProblem(404, "NOT_FOUND");
        storefront
                .post(path + "/payments", Map.of("reference", "r", "amount", 1, "outcome", "SUCCEEDED"))
                .expectProblem(404, "NOT_FOUND");
        admin.post("/admin" + path + "/ship").expectProblem(404, "NOT_FOUND");
    }

    private JsonNode placeOrderFor(String customerId) {
        clock.advance(Duration.ofSeconds(1));
        return shop.placeOrderWith(mug.withQuantity(1), "customerId", customerId);
    }
}
