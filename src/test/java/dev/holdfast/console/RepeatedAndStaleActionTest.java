package dev.holdfast.console;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Double clicks, lost responses, Back, reloads and second tabs. */
class RepeatedAndStaleActionTest extends AbstractBrowserTest {
    private static final String OUT_OF_DATE = "Nothing was done, because this page is out of date.";

    @ParameterizedTest
    @ValueSource(ints = {150, 300, 400, 480})
    void aDoubleClickMarksOneRefundDone(int gapMillis) {
        JsonNode order = createOrderWithRefunds(3);
        String cursor = getId(listRefunds(order).getFirst());

        browser.openPage("/refunds?cursor=" + cursor)
                .doubleClickButton("Mark done", Duration.ofMillis(gapMillis))
                .assertTextVisible("marked as paid out");

        assertThat(listRefunds(order)).map(ShopApiFixture::getStatus).containsExactly("DUE", "DONE", "DUE");
    }

    @Test
    void aFormWorksBeforeTheScriptHasLoadedAndAReloadRepeatsNothing() {
        TestProduct item = shop.createProduct(Map.of("stock", 1, "saleStartsAt", "2091-05-01T00:30:15Z"));
        try {
            browser.blockUrls("*console.js")
                    .openPage("/products/" + item.id())
                    .clickButton("Receive")
                    .fillField("Units", "5")
                    .pressEnter()
                    .assertTextVisible("The delivery is received.");
            browser.reloadPage()
                    .assertTextVisible("The delivery is received.")
                    .clickButton("Continue")
                    .assertTextVisible("#on-hand", "6");
            browser.openPage("/products/" + item.id() + "/edit")
                    .fillField("Name", "Renamed")
                    .pressEnter()
                    .assertTextVisible("Your changes are saved.");
        } finally {
            browser.blockUrls();
        }
        assertThat(readProduct(item).required("saleStartsAt").asString()).startsWith("2091-05-01T00:30:15");
    }

    @Test
    void aConflictShowsBothValuesAndKeepsTheTypingAndTheOtherEdit() throws IOException {
        TestProduct item = shop.createProduct(1);
        String form = "/products/" + item.id() + "/edit";

        browser.openPage(form)
                .fillField("Price in USD", "13.00")
                .runInOtherTab(() -> browser.openPage(form)
                        .fillField("Name", "Cup")
                        .fillField("Price in USD", "15.00")
                        .pressEnter()
                        .assertTextVisible("Your changes are saved."))
                .pressEnter()
                .assertTextVisible(OUT_OF_DATE)
                .assertTextVisible("Changed from “12.00” to “15.00” meanwhile. You entered “13.00”.")
                .assertTextVisible("Changed from “Mug” to “Cup” meanwhile.")
                .takeScreenshot("conflict");
        assertThat(readProduct(item).required("price").asLong()).isEqualTo(1500);
        browser.clickButton("Save").assertTextVisible("Your changes are saved.");

        assertThat(readProduct(item).required("price").asLong()).isEqualTo(1300);
        assertThat(readProduct(item).required("name").asString()).isEqualTo("Cup");
    }

    @Test
    void goingBackToAFormRevertsNothing() {
        TestProduct item = shop.createProduct(1);
        browser.openPage("/products/" + item.id() + "/edit")
                .fillField("Description", "Mine")
                .clickButton("Save")
                .assertTextVisible("Your changes are saved.");
        admin.patch(item.getAdminPath(), Map.of("description", "Theirs", "draft", true))
                .expectStatus(200);

        browser.goBack()
                .assertTextVisible("h1", "Edit product")
                .fillField("Price in USD", "14")
                .pressEnter();
        // The browser either loads the form again, or restores it whole and gets a conflict.
        await().ignoreExceptions()
                .until(() -> browser.executeScript("document.body.innerText")
                        .toString()
                        .matches("(?s).*(are saved|typing is kept).*"));

        assertThat(readProduct(item).required("description").asString()).isEqualTo("Theirs");
        assertThat(readProduct(item).required("draft").asBoolean()).isTrue();
    }

    @Test
    void twoTabsCannotOverwriteALocationCategoryOrGroup() {
        String name = createUniqueName("tabs");
        admin.post("/admin/locations", Map.of("code", name, "name", name, "priority", 99, "active", false))
                .expectStatus(201);
        admin.post("/admin/product-groups", Map.of("code", name, "name", name)).expectStatus(201);

        for (String page : List.of(
                "/locations?edit=" + name, "/categories?edit=" + shop.createCategory(name, null), "/groups/" + name)) {
            openNameForm(page)
                    .fillField("Name", "First " + name)
                    .runInOtherTab(() -> openNameForm(page)
                            .fillField("Name", "Second " + name)
                            .pressEnter()
                            .assertTextVisible("#notice", "The "))
                    .pressEnter()
                    .assertTextVisible("to “Second " + name + "” meanwhile. You entered “First " + name + "”.");

            assertThat(openNameForm(page).findField("Name").getDomProperty("value"))
                    .isEqualTo("Second " + name);
        }
    }

    @Test
    void anActionFromAnOutdatedPageSaysWhatHappenedInstead() {
        TestProduct item = shop.createProduct(9);
        JsonNode paid = shop.placePaidOrder(item.withQuantity(4));
        browser.openPage("/orders/" + getId(paid)).clickButton("Ship").fillField("Mug", "2");
        shop.postToOrder(paid, "shipments", Map.of("items", List.of(item.withQuantity(2))))
                .expectStatus(201);
        browser.pressEnter().assertTextVisible(OUT_OF_DATE).assertTextVisible("dialog[open]", "Shipped · From main");
        assertThat(shop.reloadOrder(paid).required("shipments")).hasSize(1);

        JsonNode unpaid = shop.placeOrder(item.withQuantity(1));
        browser.openPage("/orders/" + getId(unpaid)).clickButton("Cancel order");
        shop.cancelOrder(unpaid).expectStatus(200);
        browser.clickButton("Cancel order").assertTextVisible("The order has changed, and is now cancelled.");

        JsonNode refunded = createOrderWithRefunds(1);
        browser.openPage("/orders/" + getId(refunded));
        admin.post("/admin/refunds/" + getId(listRefunds(refunded).getFirst()) + "/done", Map.of("reference", "theirs"))
                .expectStatus(200);
        browser.clickButton("Mark done").assertTextVisible("The refund has changed, and is now done.");
    }

    @Test
    void aRetryAfterALostResponseCreatesOneResource() {
        String name = createUniqueName("lost");
        retryAfterLostResponse(browser.openPage("/categories").fillField("Name", name), "The category is created.");
        retryAfterLostResponse(
                browser.openPage("/products/new")
                        .fillField("Name", "Mug")
                        .fillField("SKU", name)
                        .fillField("Price in USD", "1"),
                "The product is created.");
        browser.openPage("/webhooks").findField("stock.drift").click();
        retryAfterLostResponse(browser.fillField("URL", "http://127.0.0.1:9/" + name), "whsec_");

        assertThat(anonymous.listAll("/categories?limit=500"))
                .filteredOn(category -> category.toString().contains(name))
                .hasSize(1);
        assertThat(admin.listAll("/admin/webhooks"))
                .filteredOn(webhook -> webhook.toString().contains(name))
                .singleElement()
                .satisfies(webhook -> admin.delete("/admin/webhooks/" + getId(webhook)));
    }

    @Test
    void anOlderTabSignsOutAndAFilteredLinkSurvivesSignIn() {
        browser.openPage("/keys").runInOtherTab(() -> {
            browser.openPage("/keys").clickButton("Sign out").assertTextVisible("button", "Sign in");
            signIn("/keys").assertTextVisible("h1", "Keys");
        });

        browser.clickButton("Sign out").assertTextVisible("button", "Sign in");
        signIn("/orders?status=PAID&customerId=a%26b%20c").assertTextVisible("h1", "Orders");

        assertThat(browser.findField("Customer").getDomProperty("value")).isEqualTo("a&b c");
    }

    private void retryAfterLostResponse(BrowserDriver filledForm, String expectedNotice) {
        filledForm
                .loseNextResponse()
                .pressEnter()
                .assertTextVisible("It is safe to try again.")
                .pressEnter()
                .assertTextVisible(expectedNotice);
    }

    private BrowserDriver openNameForm(String page) {
        return page.startsWith("/groups") ? browser.openPage(page).clickButton("Rename") : browser.openPage(page);
    }

    private JsonNode createOrderWithRefunds(int refundCount) {
        JsonNode order = shop.placePaidOrder(shop.createProduct(1).withQuantity(1));
        for (int index = 0; index < refundCount; index++) {
            shop.postToOrder(order, "refunds", Map.of("amount", 100, "reason", "GOODWILL"))
                    .expectStatus(201);
        }
        return order;
    }

    private List<JsonNode> listRefunds(JsonNode order) {
        return admin.listAll("/admin/refunds?orderId={}", getId(order));
    }

    private JsonNode readProduct(TestProduct item) {
        return admin.get(item.getAdminPath()).expectStatus(200);
    }
}
