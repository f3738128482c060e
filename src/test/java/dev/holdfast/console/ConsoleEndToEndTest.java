package dev.holdfast.console;

import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What staff do, in real Chromium, on the demo shop. Results are verified through the API. */
class ConsoleEndToEndTest {
    private static ApplicationProcess instance;
    private static ShopApiFixture shop;
    private static BrowserDriver browser;

    @BeforeAll
    static void signIn() throws IOException {
        instance = new ApplicationProcess()
                .withSetting(TestInfrastructure.isAvailable() ? TestInfrastructure.createShopSettings() : Map.of())
                .withSetting("holdfast.demo", "true")
                .withSetting("holdfast.webhooks.allowed-networks", "127.0.0.1")
                .start();
        shop = instance.createShopFixture();
        browser = new BrowserDriver(instance.getPort());
        browser.openPage("/products")
                .fillField("Key", TestApiKeys.STOREFRONT)
                .pressEnter()
                .assertTextVisible("not a key for the console")
                .takeScreenshot("login");
        browser.fillField("Key", TestApiKeys.ADMIN).pressEnter().assertTextVisible("h1", "Products");
    }

    @AfterAll
    static void leave() {
        instance.kill();
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void everyPageLoadsCleanlyAndFitsAPhone() throws IOException {
        String order = instance.createAdminClient()
                .listAll("/admin/refunds")
                .get(0)
                .path("orderId")
                .asString();
        browser.getErrorMessages();
        for (int width : List.of(390, 1280)) {
            browser.resizeWindow(width, 900);
            for (String page : List.of(
                    "",
                    "/products",
                    "/products/new",
                    "/products/1",
                    "/categories",
                    "/orders",
                    "/orders/" + order,
                    "/orders/pick-list",
                    "/groups",
                    "/backorders",
                    "/incoming",
                    "/valuation",
                    "/refunds",
                    "/locations",
                    "/spreadsheets",
                    "/webhooks",
                    "/reconciliation",
                    "/keys",
                    "/shortfalls",
                    "/search?q=tea",
                    "/groups/HAORI",
                    "/audit")) {
                browser.openPage(page)
                        .takeScreenshot(width + page.replace(order, "one").replaceAll("\\W", "-"));
                assertThat(browser.getErrorMessages()).as(page).isEmpty();
                assertThat(browser.executeScript("document.documentElement.scrollWidth <= innerWidth"))
                        .as(page)
                        .isEqualTo(true);
            }
        }
    }

    @Test
    void aProductIsCreatedFoundEditedAndDiscontinued() {
        browser.openPage("/products/new")
                .fillField("Name", "Kyusu")
                .fillField("SKU", "TEA-SEN")
                .fillField("Price in USD", "12.345")
                .fillField("Category", "Teaware")
                .fillField("Opening stock", "7");
        browser.clickButton("Create product").assertTextVisible("[name=price] + .error", "Price in USD");
        browser.fillField("Price in USD", "12.50")
                .clickButton("Create product")
                .assertTextVisible("[name=sku] + .error", "TEA-SEN");
        browser.fillField("SKU", "KYUSU")
                .clickButton("Create product")
                .assertTextVisible("The product is created.")
                .assertTextVisible("$12.50")
                .assertTextVisible("#on-hand", "7");

        browser.openPage("/products")
                .fillField("Name, SKU or barcode", "kyu")
                .pressEnter()
                .assertTextVisible("tr:nth-child(2)", "Kyusu")
                .clickButton("Kyusu")
                .assertTextVisible("h1", "Kyusu");
        browser.clickButton("Edit")
                .assertTextVisible("h1", "Edit product")
                .fillField("Price in USD", "13")
                .clickButton("Save")
                .assertTextVisible("Your changes are saved.");
        browser.clickButton("Discontinue").clickButton("Discontinue").assertTextVisible("The product is discontinued.");

        JsonNode product = instance.createAdminClient()
                .listAll("/admin/products?sku=KYUSU")
                .get(0);
        assertThat(product.path("price").asLong()).isEqualTo(1300);
        assertThat(getStatus(product)).isEqualTo("DISCONTINUED");
    }

    @Test
    void anEditKeepsWhatItDidNotTouchAndNeverOverwritesAnother() {
        TestProduct item =
                shop.createProduct(Map.of("description", "\nTwo\nlines", "saleStartsAt", "2031-05-01T00:30:15Z"));
        browser.openPage("/products/" + item.id() + "/edit");
        assertThat(browser.findField("Sale starts").getDomProperty("value")).isEqualTo("2031-05-01T09:30");
        browser.fillField("Name", "Renamed").clickButton("Save").assertTextVisible("Your changes are saved.");
        JsonNode saved = instance.createAdminClient().get(item.getAdminPath()).expectStatus(200);
        assertThat(saved.path("saleStartsAt").asString()).startsWith("2031-05-01T00:30:15");
        assertThat(saved.path("description").asString()).isEqualTo("\nTwo\nlines");

        browser.openPage("/products/" + item.id() + "/edit");
        instance.createAdminClient()
                .patch(item.getAdminPath(), Map.of("price", 999))
                .expectStatus(200);
        browser.clickButton("Save").assertTextVisible("Load the page again.");
        assertThat(instance.createAdminClient()
                        .get(item.getAdminPath())
                        .parseJson()
                        .path("price")
                        .asLong())
                .isEqualTo(999);
    }

    @Test
    void stockIsReceivedAdjustedTransferredAndCounted() throws IOException {
        TestProduct item = shop.createProduct(10);
        browser.openPage("/products/" + item.id());
        browser.clickButton("Receive").fillField("Units", "5").pressEnter().assertTextVisible("#on-hand", "15");
        browser.clickButton("Adjust")
                .fillField("Change", "-2")
                .pressEnter()
                .assertTextVisible("[name=note] + .error", "Reason")
                .takeScreenshot("dialog");
        browser.fillField("Reason", "Dropped")
                .pressEnter()
                .assertTextVisible("#on-hand", "13")
                .assertTextVisible("#ledger", "Dropped");
        browser.clickButton("Transfer")
                .fillField("Units", "3")
                .fillField("To", "Market stall")
                .clickButton("Transfer")
                .assertTextVisible("The units are transferred.");
        shop.placeOrder(item.withQuantity(4));
        browser.clickButton("Count")
                .fillField("Units on the shelf", "9")
                .pressEnter()
                .assertTextVisible("#on-hand", "12")
                .assertTextVisible("Pending payment");

        shop.assertStock(item, 8, 4, 0);
    }

    @Test
    void anOrderIsShippedReturnedAndRefunded() {
        TestProduct item = shop.createProduct(Map.of("name", "Tray", "stock", 5));
        JsonNode order = shop.placePaidOrder(item.withQuantity(3));
        browser.openPage("/orders/" + getId(order))
                .clickButton("Ship")
                .clickButton("Ship")
                .assertTextVisible("The order is shipped.");
        browser.clickButton("Take a return")
                .fillField("Tray", "1")
                .fillField("Refund in USD", "500")
                .pressEnter()
                .assertTextVisible("must be at most $36.00");
        browser.fillField("Refund in USD", "")
                .clickButton("Record return")
                .assertTextVisible("The return is recorded.");
        browser.clickButton("Mark done").assertTextVisible("marked as paid out");

        shop.assertStock(item, 3, 0, 0);
        assertThat(shop.listRefunds(order))
                .extracting(ShopApiFixture::getStatus)
                .containsExactly("DONE");
    }

    @Test
    void aShortPickIsShippedInPartReallocatedAndPrinted() throws IOException {
        TestProduct item = shop.createProduct(Map.of("name", "Whisk", "stock", 3));
        shop.admin()
                .post("/admin/stock/receipts", withField(item.withQuantity(1), "location", "stall"))
                .expectStatus(201);
        JsonNode order = shop.placePaidOrder(item.withQuantity(3));

        browser.openPage("/orders/" + getId(order))
                .clickButton("Add address")
                .fillField("Name", "Receiver")
                .fillField("Line 1", "1 Harbour Road")
                .pressEnter()
                .assertTextVisible("[name=city] + .error", "City is required");
        browser.fillField("City", "Busan")
                .fillField("Country", "KR")
                .pressEnter()
                .assertTextVisible("address", "1 Harbour Road");
        browser.clickButton("Ship")
                .fillField("Whisk", "2")
                .fillField("Tracking number", "T-42")
                .pressEnter()
                .assertTextVisible("Units are left to ship.")
                .assertTextVisible("T-42")
                .assertTextVisible("Left to ship at main");
        browser.clickButton("Reallocate")
                .fillField("Whisk", "1")
                .fillField("Take them from", "Market stall")
                .clickButton("Reallocate")
                .assertTextVisible("Left to ship at stall")
                .assertTextVisible("from main to stall")
                .takeScreenshot("split-order");

        browser.openPage("/orders/pick-list")
                .fillField("Location", "Market stall")
                .clickButton("Show")
                .assertTextVisible("h1", "Market stall")
                .assertTextVisible("1 × " + item.sku())
                .assertTextVisible("1 Harbour Road");
        assertThat(browser.readPrintedText("pick-list-printed"))
                .contains(item.sku())
                .doesNotContain("Sign out", "Print");
        shop.assertStock(item, 1, 0, 1);
    }

    @Test
    void anExchangeIsRecordedAndItsRefundIsShownBeforeItIsCommitted() throws IOException {
        TestProduct small = shop.createProduct(Map.of("name", "Small apron", "stock", 2));
        TestProduct large = shop.createProduct(Map.of("name", "Large apron", "stock", 1));
        JsonNode order = shop.payOrder(shop.placeOrderWith(
                        small.withQuantity(2), "charges", List.of(Map.of("label", "Coupon", "amount", -1_000))))
                .expectStatus(200);

        browser.openPage("/orders/" + getId(order))
                .clickButton("Exchange")
                .fillField("Replacement SKU", large.sku())
                .pressEnter()
                .assertTextVisible("The exchange is recorded.");
        browser.clickButton("Remove units")
                .fillField("Large apron", "1")
                .assertTextVisible("dialog[open] output", "The refund will be $7.00.")
                .takeScreenshot("refund-preview");
        assertThat(shop.listRefunds(order)).isEmpty();
        browser.clickButton("Remove").assertTextVisible("The units are removed");

        assertThat(shop.describeRefunds(order)).containsExactly("REMOVAL 700");
        shop.assertStock(large, 1, 0, 0);
    }

    @Test
    void aRefundInAnotherCurrencyIsCreatedPaidReopenedAndVoided() {
        JsonNode order = shop.placeOrderWith(
                withField(shop.createProduct(1).withQuantity(1), "unitPrice", 5_000), "currency", "JPY");
        shop.payPart(order, "gift-card", 1_500).expectStatus(200);
        shop.payPart(order, "card", 3_500).expectStatus(200);

        browser.openPage("/orders/" + getId(order))
                .assertTextVisible("¥1,500")
                .clickButton("Refund")
                .fillField("Amount in JPY", "1501")
                .fillField("Payment", "gift-card")
                .clickButton("Record refund")
                .assertTextVisible("must be at most ¥1,500");
        browser.fillField("Amount in JPY", "500").pressEnter().assertTextVisible("The refund of ¥500 is recorded.");
        browser.openPage("").assertTextVisible("#tasks", "¥500");
        browser.openPage("/orders/" + getId(order)).clickButton("Mark done").assertTextVisible("marked as paid out");
        browser.clickButton("Reopen")
                .fillField("Note", "Bounced")
                .pressEnter()
                .assertTextVisible("The refund is due again.");
        browser.clickButton("Void")
                .fillField("Note", "Sent a voucher")
                .pressEnter()
                .assertTextVisible("The refund is void.")
                .assertTextVisible("Refund voided");
        browser.openPage("/refunds")
                .clickButton("Show voided")
                .assertTextVisible("h1", "Refunds voided")
                .assertTextVisible("Sent a voucher");

        assertThat(shop.describeRefunds(order)).containsExactly("GOODWILL 500");
    }

    @Test
    void aGroupShowsItsVariantsInAGridAndABarcodeFindsOne() throws IOException {
        browser.openPage("/groups")
                .fillField("Code", "APRON")
                .fillField("Name", "Linen apron")
                .pressEnter()
                .assertTextVisible("The group is created.");
        browser.clickButton("New variant")
                .assertTextVisible("h1", "New product")
                .fillField("Name", "Apron")
                .fillField("SKU", "APRON-S-RED")
                .fillField("Price in USD", "30")
                .fillField("Opening stock", "41")
                .fillField("Barcode", "4006381333931")
                .fillField("Options", "small")
                .pressEnter()
                .assertTextVisible("[name=options] + .error", "must be pairs");
        browser.fillField("Options", "size=S; color=Red").pressEnter().assertTextVisible("The product is created.");
        shop.createProduct(Map.of("groupCode", "APRON", "options", Map.of("size", "M", "color", "Blue")));

        browser.openPage("/groups/APRON")
                .assertTextVisible("tr:nth-child(2) td:nth-child(2)", "41")
                .assertTextVisible("tr:nth-child(3) td:nth-child(3)", "Sold out")
                .takeScreenshot("group");
        browser.openPage("/products")
                .fillField("Name, SKU or barcode", "4006381333931")
                .pressEnter()
                .assertTextVisible("tr:nth-child(2)", "APRON-S-RED");
    }

    @Test
    void aPreOrderIsFilledByIncomingStockAndValued() throws IOException {
        TestProduct item = shop.createProduct(Map.of("name", "First flush", "backorderLimit", 9));
        JsonNode order = shop.placePaidOrder(item.withQuantity(2));
        browser.openPage("/backorders").assertTextVisible("First flush").assertTextVisible("2 units");
        browser.openPage("/orders/" + getId(order)).assertTextVisible("2 backordered");

        browser.openPage("/incoming")
                .clickButton("Expect stock")
                .fillField("SKU", item.sku())
                .fillField("Units", "8")
                .pressEnter()
                .assertTextVisible("0 of 8");
        browser.openPage("/incoming?productId=" + item.id())
                .clickButton("Receive")
                .fillField("Units", "5")
                .fillField("Unit cost in USD", "3.10")
                .pressEnter()
                .assertTextVisible("5 of 8")
                .takeScreenshot("incoming");
        browser.clickButton("Stop waiting")
                .fillField("Reason", "Short harvest")
                .pressEnter()
                .assertTextVisible("The incoming stock is closed.");
        shop.awaitBackordered(item, 0);
        browser.openPage("/products/" + item.id())
                .clickButton("Safety stock")
                .fillField("Units", "1")
                .pressEnter()
                .assertTextVisible("Safety stock 1");
        browser.openPage("/valuation").assertTextVisible("$15.50").takeScreenshot("valuation");

        assertThat(shop.describeProduct(item)).isEqualTo("ON_SALE 2");
    }

    @Test
    void aBundleAndAnUntrackedProductHaveTheirPages() {
        TestProduct component = shop.createProduct(9);
        TestProduct bundle = shop.createBundle(component.withQuantity(2));
        shop.placePaidOrder(bundle.withQuantity(1));
        TestProduct untracked = shop.createProduct(Map.of("trackInventory", false));

        browser.openPage("/products/" + bundle.id())
                .assertTextVisible("enough for 3 bundles")
                .clickButton("Edit")
                .assertTextVisible("h1", "Edit product")
                .clickButton("Save")
                .assertTextVisible("enough for 3 bundles");
        browser.openPage("/orders/pick-list").assertTextVisible("table", component.sku() + " 2");
        browser.openPage("/products/" + untracked.id()).assertTextVisible("Not tracked");
        browser.openPage("/products?q=" + untracked.sku()).assertTextVisible("Not tracked");
    }

    @Test
    void aHoldCountsDownAndIsCancelledOnlyWhileUnpaid() {
        TestProduct item = shop.createProduct(5);
        JsonNode paidMeanwhile = shop.placeOrder(item.withQuantity(1));
        JsonNode order = shop.placeOrder(item.withQuantity(2));
        browser.openPage("/orders?status=PENDING_PAYMENT&productId=" + item.id())
                .assertTextVisible("[data-until]", "14:");
        browser.openPage("/orders/" + getId(order))
                .clickButton("Cancel order")
                .clickButton("Cancel order")
                .assertTextVisible("The order is cancelled.");

        browser.openPage("/orders/" + getId(paidMeanwhile));
        shop.payOrder(paidMeanwhile).expectStatus(200);
        browser.clickButton("Cancel order").clickButton("Cancel order").assertTextVisible("dialog[open] .error", "");

        shop.assertStock(item, 4, 0, 1);
    }

    @Test
    void theOverviewFollowsSalesWithoutAReload() {
        TestProduct item = shop.createProduct(700);
        long held = Long.parseLong(
                (String) browser.openPage("").executeScript("document.getElementById('held').textContent"));
        JsonNode order = shop.placeOrder(item.withQuantity(700));

        browser.assertTextVisible("#held", "" + (held + 700));
        shop.cancelOrder(order).expectStatus(200);
    }

    @Test
    void aFileIsPreviewedBeforeItIsImported(@TempDir Path directory) throws IOException {
        TestProduct item = shop.createProduct(5);
        Path bad =
                Files.writeString(directory.resolve("bad.csv"), "SKU,Location,On hand\n" + item.sku() + ",main,many\n");
        Path good =
                Files.writeString(directory.resolve("good.csv"), "SKU,Location,On hand\n" + item.sku() + ",main,42\n");
        browser.openPage("/spreadsheets")
                .fillField("CSV file", bad.toString())
                .clickButton("Preview")
                .assertTextVisible("#report", "Nothing was imported")
                .assertTextVisible("#report td", "2");
        browser.fillField("CSV file", good.toString())
                .clickButton("Preview")
                .assertTextVisible("#report", "1 changed")
                .takeScreenshot("preview");
        shop.assertStock(item, 5, 0, 0);

        browser.clickButton("Import").assertTextVisible("The file is imported");
        shop.assertStock(item, 42, 0, 0);
    }

    @Test
    void theShopIsSetUpAndChecked() {
        browser.openPage("/locations")
                .fillField("Code", "north")
                .fillField("Name", "North depot")
                .pressEnter()
                .assertTextVisible("table", "North depot");
        browser.openPage("/categories")
                .fillField("Name", "Green")
                .fillField("Inside", "Tea")
                .clickButton("Create category")
                .assertTextVisible("table", "Green");
        browser.openPage("/webhooks")
                .fillField("URL", "http://127.0.0.1:" + instance.getPort() + "/none")
                .pressEnter()
                .assertTextVisible("whsec_");
        browser.clickButton("Delete").clickButton("Delete").assertTextVisible("No webhooks yet");
        browser.openPage("/reconciliation")
                .clickButton("Run now")
                .assertTextVisible("has finished")
                .assertTextVisible(".badge", "Balanced");

        assertThat(instance.createAdminClient().get("/admin/locations").body()).contains("North depot");
    }

    @Test
    void aKeyIsCreatedShownOnceAndRevoked() {
        browser.openPage("/keys")
                .fillField("Name", "Warehouse")
                .findField("stock:write")
                .click();
        browser.clickButton("Create key").assertTextVisible("#notice", "hf_");
        String secret = browser.executeScript("document.getElementById('notice').textContent")
                .toString()
                .replaceAll(".* ", "");
        ApiClient warehouse = instance.createAnonymousClient().withToken(secret);
        warehouse.get("/admin/stock").expectStatus(200);

        browser.openPage("/keys").assertTextVisible("#history", "Api key created");
        assertThat(browser.executeScript("document.body.textContent").toString())
                .doesNotContain(secret);
        browser.clickButton("Revoke").clickButton("Revoke key").assertTextVisible("The key is revoked.");
        warehouse.get("/admin/stock").expectProblem(401);
    }

    @Test
    void aCustomerIsErasedFromTheirOrder() {
        JsonNode order = shop.cancelOrder(shop.placeOrder(shop.createProduct(1).withQuantity(1)))
                .expectStatus(200);

        browser.openPage("/orders/" + getId(order))
                .clickButton("Erase customer")
                .clickButton("Erase")
                .assertTextVisible("The customer is erased.");

        assertThat(shop.reloadOrder(order).required("customerId").asString()).startsWith("erased-");
    }

    @Test
    void markupInUsersTextStaysText() {
        String markup = "\"><i id=planted>x</i>";
        TestProduct item =
                shop.createProduct(Map.of("name", markup, "description", "</textarea>" + markup, "stock", 3));
        JsonNode order = shop.placeOrderWith(item.withQuantity(1), "customerId", markup);
        shop.payOrder(order, markup).expectStatus(200);
        shop.admin()
                .patch(
                        "/admin/orders/" + getId(order),
                        Map.of(
                                "metadata",
                                Map.of(markup, markup),
                                "shippingAddress",
                                Map.of("name", markup, "line1", markup, "city", markup, "country", markup)))
                .expectStatus(200);
        shop.postToOrder(order, "refunds", Map.of("amount", 1, "reason", "CHARGEBACK", "note", markup))
                .expectStatus(201);
        for (String page : List.of(
                "/products?q=planted",
                "/products/" + item.id(),
                "/products/" + item.id() + "/edit",
                "/orders",
                "/orders/pick-list",
                "/audit",
                "/orders/" + getId(order))) {
            browser.openPage(page).assertTextVisible(markup);
            assertThat(browser.executeScript("document.getElementById('planted')"))
                    .as(page)
                    .isNull();
        }
    }
}
