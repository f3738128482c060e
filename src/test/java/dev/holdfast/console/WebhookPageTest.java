package dev.holdfast.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.AbstractWebhookTest;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.web.server.LocalServerPort;
import tools.jackson.databind.JsonNode;

/** The webhook pages in real Chromium. */
class WebhookPageTest extends AbstractWebhookTest {
    @AutoClose
    private BrowserDriver browser;

    @Test
    void staffWatchRetryResendAndRotate(@LocalServerPort int port) throws IOException {
        JsonNode webhook = registerWebhook(receiver);
        TestProduct rejected = createFailedDelivery(webhook);
        browser = new BrowserDriver(port);
        browser.openPage("/webhooks")
                .fillField("Key", TestApiKeys.ADMIN)
                .pressEnter()
                .assertTextVisible("h1", "Webhooks");

        receiver.respondWith(exchange -> {
            exchange.getResponseHeaders().set("Retry-After", "3600");
            exchange.sendResponseHeaders(503, -1);
        });
        TestProduct delayed = shop.createProduct(1);
        browser.assertTextVisible("HTTP 503").assertTextVisible("Next attempt").takeScreenshot("webhook-failing");
        assertPageFitsAPhone();
        receiver.respondWith(204);
        browser.clickButton("Retry now").assertTextVisible("being sent again");
        awaitCaughtUp(webhook);
        assertThat(receiver.getSkus()).endsWith(delayed.sku(), delayed.sku());

        browser.openPage("/webhooks").clickButton("Failed deliveries: 1").assertTextVisible("h1", "Failed deliveries");
        browser.assertTextVisible("table", "HTTP 400").takeScreenshot("failed-deliveries");
        assertPageFitsAPhone();
        browser.clickButton("Resend").assertTextVisible("No failed deliveries");
        assertThat(receiver.getSkus()).endsWith(rejected.sku());

        browser.openPage("/webhooks")
                .clickButton("Rotate secret")
                .clickButton("Rotate")
                .assertTextVisible("whsec_")
                .assertTextVisible("table", "The old secret also signs until");
        browser.clickButton("Delete").clickButton("Delete").assertTextVisible("No webhooks yet");
        assertThat(browser.getErrorMessages()).isEmpty();
    }

    private void assertPageFitsAPhone() {
        browser.resizeWindow(390, 900);
        assertThat(browser.executeScript("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        browser.resizeWindow(1280, 900);
    }
}
