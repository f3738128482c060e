package dev.holdfast.faultinjection;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Batches on different products do not wait for each other. */
class ParallelBatchIT extends AbstractFaultInjectionIT {
    @Test
    void otherProductsSellOnBothInstancesWhileOneCommitIsHeld() {
        TestProduct hot = createProduct(2);
        List<TestProduct> others =
                Stream.generate(() -> createProduct(2)).limit(33).toList();
        List<CompletableFuture<ApiResponse>> hotOrders = new ArrayList<>();

        try (var commit = firstProxy.interceptNextCommit()) {
            hotOrders.add(sendInBackground(firstInstance, TestOrderRequest.of(hot)));
            commit.awaitArrival();
            hotOrders.add(sendInBackground(firstInstance, TestOrderRequest.of(hot)));

            ConcurrentRunner.runConcurrently(
                    66,
                    n -> sendOrder(n < 33 ? firstInstance : secondInstance, TestOrderRequest.of(others.get(n % 33)))
                            .expectStatus(201));

            assertThat(hotOrders).noneMatch(CompletableFuture::isDone);
        }
        hotOrders.forEach(order -> order.join().expectStatus(201));
    }

    @Test
    void anOrderOfTwoThousandLinesIsNotStarvedBySalesOfItsProducts() {
        String prefix = ShopApiFixture.createUniqueName("wide");
        firstInstance
                .createAdminClient()
                .withHeader("Content-Type", "text/csv")
                .post(
                        "/admin/imports/products",
                        IntStream.range(0, 2_000)
                                .mapToObj(n -> prefix + n + ",Part,1.00,100000\n")
                                .collect(joining("", "sku,name,price,stock\n", "")))
                .expectStatus(200);
        Object[] lines = IntStream.range(0, 2_000)
                .mapToObj(n -> Map.of("sku", prefix + n, "quantity", 1))
                .toArray();
        var isPlaced = new AtomicBoolean();
        var salesStarted = new CountDownLatch(8);
        TestProduct unrelated = createProduct(1);

        ConcurrentRunner.runConcurrently(9, n -> {
            if (n == 8) {
                try {
                    assertThat(salesStarted.await(1, TimeUnit.MINUTES)).isTrue();
                    firstInstance.createShopFixture().placeOrder(lines);
                    return sendOrder(firstInstance, TestOrderRequest.of(unrelated))
                            .expectStatus(201);
                } finally {
                    isPlaced.set(true);
                }
            }
            do {
                (n % 2 == 0 ? firstInstance : secondInstance)
                        .createShopFixture()
                        .placeOrder(lines[n]);
                salesStarted.countDown();
            } while (!isPlaced.get());
            return null;
        });
    }
}
