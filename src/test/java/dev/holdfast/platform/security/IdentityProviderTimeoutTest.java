package dev.holdfast.platform.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.FakeOidcProvider;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class IdentityProviderTimeoutTest {
    /** More than the permit count of an instance with a small heap. */
    private static final int SHOPPER_COUNT = 800;

    @Test
    void shoppersBlockedOnTheProviderLeavePermitsForApiKeyRequests() throws IOException {
        var provider = new FakeOidcProvider();
        try (ServerSocket unresponsiveSocket = provider.listenWithoutResponding();
                var instance = new ApplicationProcess()
                        .withSetting(provider.getSettings())
                        .start()) {
            TestProduct mug = instance.createShopFixture().createProduct(1_000_000);
            instance.createShopFixture().placeOrder(mug.withQuantity(1));
            ApiClient shopper = instance.createAnonymousClient().withToken(provider.createToken("ann"));

            var concurrentRequests = CompletableFuture.supplyAsync(
                    () -> ConcurrentRunner.runConcurrently(
                            SHOPPER_COUNT, n -> shopper.get("/orders").expectProblem(503, "BUSY")),
                    task -> new Thread(task).start());
            try (var pendingConnection = unresponsiveSocket.accept()) {
                do {
                    instance.createShopFixture().placeOrder(mug.withQuantity(1));
                } while (!concurrentRequests.isDone());
            }

            assertThat(concurrentRequests.join())
                    .extracting(problem -> problem.get("detail").asString())
                    .allMatch(detail -> detail.contains("identity provider"))
                    .anyMatch(detail -> detail.startsWith("Too many shoppers"));
        }
    }
}
