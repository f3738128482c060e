package dev.holdfast.console;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** That the pages show what staff need, in their own words. */
class PageContentTest extends AbstractBrowserTest {
    @Test
    void aShortfallNamesItsLocationItsOrdersAndTheRemedy() throws IOException {
        TestProduct item = createStockedProduct(5, 2);
        JsonNode atEast = shop.placeOrderWith(item.withQuantity(2), "location", EAST);
        JsonNode atMain = shop.placeOrder(item.withQuantity(1));
        countStock(item, EAST, 1).expectStatus(201);

        browser.openPage("/shortfalls?cursor=" + (item.id() - 1))
                .assertTextVisible(item.sku() + " is short of 1 unit at East")
                .takeScreenshot("shortfalls");
        browser.openPage("/products/" + item.id())
                .assertTextVisible(".shortfall", getNumber(atEast))
                .assertTextVisible(".shortfall", "Other locations have 4 units available. Transfer units to East");
        assertThat(browser.executeScript("document.querySelector('.shortfall').innerText")
                        .toString())
                .doesNotContain(getNumber(atMain));

        browser.clickButton("Transfer")
                .fillField("To", "East")
                .fillField("Units", "1")
                .pressEnter()
                .assertTextVisible("The units are transferred.");
        assertThat(browser.executeScript("document.querySelector('.shortfall')"))
                .isNull();
    }

    @Test
    void oneBoxFindsOrdersAndProducts() throws IOException {
        String barcode = createUniqueName("code");
        TestProduct item = shop.createProduct(Map.of("stock", 1, "barcode", barcode, "name", "Walnut scoop"));
        JsonNode order = shop.placeOrderWith(item.withQuantity(1), "reference", "WEB-" + barcode.hashCode());
        browser.openPage("/keys");

        for (String query : List.of(
                getNumber(order),
                getId(order),
                order.required("reference").asString(),
                order.required("customerId").asString())) {
            search(query).assertTextVisible("table", getNumber(order));
        }
        for (String query : List.of(item.sku(), barcode, "walnut sco")) {
            search(query).assertTextVisible("table", item.sku());
        }
        browser.takeScreenshot("search");
        search("#00000000").assertTextVisible("Nothing matches");
    }

    @Test
    void aSearchThatShowsOnlyItsFirstMatchesGivesTheirTotal() {
        String word = createUniqueName("word");
        for (int index = 0; index < 12; index++) {
            TestProduct item = shop.createProduct(Map.of("stock", 1, "name", word));
            if (index > 0) {
                shop.placeOrderWith(item.withQuantity(1), "reference", word);
            }
        }
        browser.openPage("/keys");

        search(word)
                .assertTextVisible("The first 10 of 11. Show all")
                .assertTextVisible("The first 10 of 12. Show all");
    }

    @Test
    void aReturnTellsProductsOfOneNameApartAndErrorsUseNames() {
        TestProduct cheap = shop.createProduct(Map.of("stock", 1, "price", 500));
        TestProduct draft = shop.createProduct(Map.of("stock", 1, "draft", true, "name", "Hidden jug"));
        JsonNode order =
                shop.placePaidOrder(cheap.withQuantity(1), shop.createProduct(1).withQuantity(1));
        String page = "/orders/" + getId(order);

        browser.openPage(page)
                .clickButton("Remove units")
                .assertTextVisible("dialog[open]", cheap.sku() + " at $5.00")
                .assertTextVisible("dialog[open]", " at $12.00")
                .fillField("Mug", "2")
                .pressEnter()
                .assertTextVisible(".error", "The order has fewer such units of Mug (MUG-");
        browser.openPage(page)
                .clickButton("Exchange")
                .fillField("Replacement SKU", draft.sku())
                .pressEnter()
                .assertTextVisible(".error", "Hidden jug (" + draft.sku() + ") is not on sale.");
        browser.openPage("/products/new")
                .fillField("Name", "Jug")
                .fillField("SKU", "JUG")
                .fillField("Price in USD", "900000000000")
                .pressEnter()
                .assertTextVisible(".error", "Price in USD");
        browser.openPage("/products/99999999").assertTextVisible("This does not exist");
    }

    @Test
    void aScheduledDropAndAnInactiveLocationAreMarked() {
        String code = createUniqueName("closed");
        admin.post("/admin/locations", Map.of("code", code, "name", code, "priority", 0, "active", false))
                .expectStatus(201);
        TestProduct drop =
                shop.createProduct(Map.of("stock", 1, "saleStartsAt", "2091-05-01T00:30:00Z", "limitPerCustomer", 2));

        browser.openPage("/products/" + drop.id())
                .assertTextVisible("Scheduled")
                .assertTextVisible("Sale starts May 1, 2091")
                .assertTextVisible("Limit per customer 2")
                .clickButton("Receive");

        assertThat(browser.findField("Location").getDomProperty("value")).isEqualTo("main");
        assertThat(browser.findField("Location").getText()).contains(code + " (inactive)");
    }

    @Test
    void cutListsHaveATotalAndPages(@Autowired JdbcClient db) {
        List<Long> ids = ConcurrentRunner.runConcurrently(
                55, _ -> shop.createProduct(Map.of("stock", 1, "lowStockAt", 1)).id());
        for (int run = 0; run < 21; run++) {
            db.sql("update inventory set available = 7 where product_id in (:ids)")
                    .param("ids", run < 20 ? ids.subList(0, 1) : ids)
                    .update();
            admin.post("/admin/reconciliations", Map.of("repair", true)).expectStatus(200);
        }

        browser.openPage("").assertTextVisible("#low header", "8 of ");
        browser.openPage("/reconciliation")
                .assertTextVisible("h2", " runs: the latest")
                .assertTextVisible(".pager", "Next page")
                .clickButton("55 differences")
                .assertTextVisible("found 55 differences")
                .clickButton("Next page")
                .assertTextVisible(".pager", "First page");
        assertThat(browser.executeScript("document.querySelectorAll('td:first-child').length"))
                .isEqualTo(5L);
    }

    @Test
    void theOverviewCountsTasksAndSaysWhenItIsNotUpdating() {
        TestProduct item = shop.createProduct(1);
        browser.openPage("");
        long paidCount = readCount("to-ship");
        long lateCount = readCount("late");
        long shortfallCount = readCount("shortfalls");

        shop.placePaidOrder(item.withQuantity(1));
        countStock(item, "main", 0).expectStatus(201);
        admin.post(
                        "/admin/incoming-stock",
                        Map.of(
                                "sku",
                                item.sku(),
                                "quantity",
                                1,
                                "location",
                                "main",
                                "expectedAt",
                                "2020-01-01T00:00:00Z"))
                .expectStatus(201);

        await().atMost(Duration.ofSeconds(15)).until(() -> readCount("late") == lateCount + 1);
        assertThat(readCount("to-ship")).isEqualTo(paidCount + 1);
        assertThat(readCount("shortfalls")).isEqualTo(shortfallCount + 1);
        try {
            browser.delayResponses(Duration.ofMinutes(1)).assertTextVisible("#liveness", "Not updating");
        } finally {
            browser.delayResponses(Duration.ZERO);
        }
    }

    private long readCount(String elementId) {
        return Long.parseLong(browser.executeScript("document.getElementById('" + elementId + "').textContent")
                .toString()
                .replace(",", ""));
    }

    private BrowserDriver search(String query) {
        return browser.fillField("Search orders and products", query)
                .pressEnter()
                .assertTextVisible("h1", query);
    }

    private static String getNumber(JsonNode order) {
        return "#" + getId(order).substring(28);
    }
}
