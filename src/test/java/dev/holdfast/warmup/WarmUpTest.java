package dev.holdfast.warmup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.event.FeedReader;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void aWarmUpBeforeADropStoresNothingAndCountsInNoOrderMetric() {
        try (var instance = new ApplicationProcess()
                .withSetting(TestInfrastructure.isAvailable() ? TestInfrastructure.createShopSettings() : Map.of())
                .withSetting("holdfast.warm-up-orders", "600")
                .start()) {
            ShopApiFixture shop = instance.createShopFixture();
            TestProduct other = shop.createProduct(1_000);
            FeedReader feed = FeedReader.openAtEnd(shop.admin());
            TestProduct drop = shop.createProduct(Map.of(
                    "stock",
                    3,
                    "limitPerCustomer",
                    1,
                    "saleStartsAt",
                    Instant.now().plusSeconds(150).toString()));

            var realOrderCount = new AtomicInteger();
            await().atMost(Duration.ofSeconds(60)).until(() -> {
                shop.placeOrder(other.withQuantity(1));
                realOrderCount.incrementAndGet();
                shop.sendOrder(drop.withQuantity(1)).expectProblem(409, "NOT_ON_SALE");
                return instance.readLog().contains("Warmed up for the sale of " + drop.sku());
            });

            assertThat(instance.readLog()).containsPattern("with [67]\\d\\d orders");
            shop.assertStock(drop, 3, 0, 0);
            assertThat(shop.admin().listAll("/admin/orders?limit=500")).hasSize(realOrderCount.get());
            assertThat(FeedReader.getTypes(feed.readEvents()))
                    .filteredOn(type -> !type.equals("order.placed"))
                    .containsExactly("product.changed", "stock.changed");
            assertThat(shop.admin().withRootPath().get("/actuator/prometheus").body())
                    .contains(
                            "holdfast_orders_total{action=\"place\",outcome=\"ok\"} " + realOrderCount + ".0",
                            "status=\"201\",uri=\"WARM_UP\"",
                            "status=\"409\",uri=\"WARM_UP\"")
                    .doesNotContain("out_of_stock");
        }
    }
}
