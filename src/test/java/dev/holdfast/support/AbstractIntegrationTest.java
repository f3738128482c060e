package dev.holdfast.support;

import dev.holdfast.HoldfastApplication;
import java.util.HashMap;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/**
 * The whole service inside the test JVM, on real servers if there are any and on the embedded database if not. All
 * subclasses share it and nothing is reset, so each test makes its own products and customers.
 */
@SpringBootTest(classes = HoldfastApplication.class, webEnvironment = WebEnvironment.RANDOM_PORT)
@Import(AbstractIntegrationTest.ClockTestConfiguration.class)
public abstract class AbstractIntegrationTest {
    /** The one origin whose pages may call the API. */
    protected static final String ORIGIN = "https://shop.example";

    @Autowired
    protected AdjustableClock clock;

    protected ApiClient anonymous;
    protected ApiClient storefront;
    protected ApiClient admin;
    protected ShopApiFixture shop;

    @DynamicPropertySource
    static void settings(DynamicPropertyRegistry registry) {
        var settings = new HashMap<>(TestApiKeys.SETTINGS);
        settings.put("server.address", PortAllocator.LOOPBACK);
        settings.put(
                "holdfast.data-dir",
                ShutdownHooks.createTemporaryDirectory("data").toString());
        settings.put("holdfast.cors-origins", ORIGIN);
        // It would compete with whichever test is running. WarmUpTest has its own instance.
        settings.put("holdfast.warm-up-orders", "0");
        settings.putAll(FakeOidcProvider.getSharedInstance().getSettings());
        settings.put("holdfast.webhooks.allowed-networks", PortAllocator.LOOPBACK);
        if (TestInfrastructure.isAvailable()) {
            settings.putAll(TestInfrastructure.createShopSettings());
        } else {
            System.err.println("Testing on the embedded database only. " + TestInfrastructure.INSTALL_HINT);
        }
        settings.forEach((name, value) -> registry.add(name, () -> value));
    }

    @BeforeEach
    protected void createClients(@LocalServerPort int port) {
        anonymous = ApiClient.forPort(port);
        storefront = anonymous.withToken(TestApiKeys.STOREFRONT);
        admin = anonymous.withToken(TestApiKeys.ADMIN);
        shop = new ShopApiFixture(storefront, admin);
    }

    protected ApiClient createShopperClient(String customerId) {
        return anonymous.withToken(FakeOidcProvider.getSharedInstance().createToken(customerId));
    }

    @TestConfiguration(proxyBeanMethods = false)
    static class ClockTestConfiguration {
        ClockTestConfiguration(ConfigurableApplicationContext context) {
            // Spring's own shutdown hook would race with the one that stops the servers.
            ShutdownHooks.closeAtExit(context);
        }

        @Bean
        @Primary
        AdjustableClock movableClock() {
            return new AdjustableClock();
        }
    }
}
