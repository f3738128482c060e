package dev.holdfast.inventory;

import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LedgerQueryTest extends AbstractIntegrationTest {
    @Test
    void anEntryRecordsActorQuantityTimeAndReason() {
        TestProduct mug = shop.createProduct(Map.of());
        Instant before = clock.instant();

        admin.post("/admin/stock/receipts", withField(mug.withQuantity(3), "note", "입고 📦"))
                .expectStatus(201);

        assertThat(admin.listAll("/admin/ledger?productId={}", mug.id()))
                .singleElement()
                .satisfies(entry -> {
                    assertThat(UUID.fromString(getId(entry))).hasToString(getId(entry));
                    assertThat(entry.get("productId").asLong()).isEqualTo(mug.id());
                    assertThat(entry.get("location").asString()).isEqualTo("main");
                    assertThat(entry.get("type").asString()).isEqualTo("RECEIPT");
                    assertThat(entry.get("quantity").asLong()).isEqualTo(3);
                    assertThat(entry.get("note").asString()).isEqualTo("입고 📦");
                    assertThat(entry.get("actor").asString()).isNotBlank().doesNotContain(TestApiKeys.ADMIN);
                    assertThat(entry.has("reference")).isTrue();
                    assertThat(Instant.parse(entry.get("at").asString())).isBetween(before, clock.instant());
                });
    }

    @Test
    void anOrdersEntriesAreFoundByItsId() {
        TestProduct mug = shop.createProduct(5);
        TestProduct cup = shop.createProduct(5);
        JsonNode order = shop.placePaidOrder(mug.withQuantity(1), cup.withQuantity(2));
        shop.placePaidOrder(mug.withQuantity(3));
        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);

        assertThat(listQuantities("/admin/ledger?orderId={}", getId(order)))
                .containsExactlyInAnyOrder(-1L, -2L, 1L, 2L);
    }

    @Test
    void entriesAreListedOldestFirstAndFilteredByTimeAndLocation() {
        TestProduct mug = shop.createProduct(1);
        for (int quantity = 2; quantity <= 3; quantity++) {
            // Each entry is written in a different month, and so to a different partition.
            clock.advance(Duration.ofDays(32));
            admin.post("/admin/stock/receipts", mug.withQuantity(quantity)).expectStatus(201);
        }
        String ledger = "/admin/ledger?limit=1&productId=" + mug.id();
        String second = admin.listAll(ledger).get(1).get("at").asString();

        assertThat(listQuantities(ledger + "&location={}", "MAIN")).containsExactly(1L, 2L, 3L);
        assertThat(listQuantities(ledger + "&from={}", second)).containsExactly(2L, 3L);
        assertThat(listQuantities(ledger + "&to={}", second)).containsExactly(1L);
    }

    private Stream<Long> listQuantities(String path, String value) {
        return admin.listAll(path, value).stream()
                .map(entry -> entry.get("quantity").asLong());
    }
}
