package dev.holdfast.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestApiKeys;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

/** The import page in real Chromium. */
class ImportPageTest extends AbstractMultiLocationTest {
    @AutoClose
    private static BrowserDriver browser;

    private final String sku = ShopApiFixture.createUniqueName("S");

    @TempDir
    private Path directory;

    @BeforeEach
    void openImportPage(@LocalServerPort int port) {
        if (browser == null) {
            browser = new BrowserDriver(port);
            browser.openPage("/spreadsheets")
                    .fillField("Key", TestApiKeys.ADMIN)
                    .pressEnter()
                    .assertTextVisible("h1", "Spreadsheets");
        }
        browser.executeScript("localStorage.clear()");
        browser.openPage("/spreadsheets").fillField("It holds", "Products");
    }

    @Test
    void thePreviewFormatsAPrice() throws IOException {
        previewFile("sku,name,price\n" + sku + ",Mug,12.50\n").assertTextVisible("#report", "Price: $12.50");
        assertThat(findProducts(sku)).isEmpty();
    }

    @Test
    void aFileThatChangedAfterItsPreviewIsPreviewedAgain() throws IOException {
        previewFile("sku,name,price\n" + sku + ",Mug,1\n").assertTextVisible("#report", "$1.00");
        Path file = writeFile("sku,name,price\n" + sku + ",Mug,99\n");
        browser.clickButton("Import").assertTextVisible("#import", "has changed on disk");
        browser.fillField("CSV file", file.toString()).clickButton("Preview").assertTextVisible("#report", "$99.00");

        // Choosing the same path again replaces the content, and fires no change event.
        browser.executeScript("""
                (transfer => {
                  transfer.items.add(new File(['sku,name,price\\n%s,Mug,7'], 'products.csv'));
                  document.querySelector('[name=file]').files = transfer.files;
                })(new DataTransfer())""".formatted(sku));
        browser.clickButton("Import")
                .assertTextVisible("#report", "has changed since its preview")
                .assertTextVisible("#report", "$7.00");
        assertThat(findProducts(sku)).isEmpty();

        waitForDoubleClickTimeout();
        browser.clickButton("Import").assertTextVisible("The file is imported");
        assertThat(findProducts(sku).getFirst().get("price").asLong()).isEqualTo(700);
    }

    @Test
    void anImportThatStopsShowsItsProgressAndResumesAfterAReload(@Autowired JdbcTemplate db) throws IOException {
        String content = "sku,name,price\n"
                + IntStream.range(0, 1_200)
                        .mapToObj(index -> sku + "-" + index + ",Mug,1\n")
                        .collect(joining());
        previewFile(content).assertTextVisible("#report", "1,200 new");
        db.execute("alter table products add constraint import_failure check (sku <> '" + sku + "-1100')");
        try {
            browser.clickButton("Import").assertTextVisible("#unfinished", "1,000 of 1,200 rows are imported");
            assertThat(browser.executeScript("document.body.innerText").toString())
                    .doesNotContain("nothing has changed");
        } finally {
            db.execute("alter table products drop constraint import_failure");
        }

        browser.openPage("/spreadsheets")
                .assertTextVisible("#unfinished", "1,000 of 1,200 rows are imported")
                .takeScreenshot("import-unfinished");
        browser.fillField("CSV file", directory.resolve("products.csv").toString())
                .clickButton("Resume")
                .assertTextVisible("#report", "The file is imported")
                .assertTextVisible("#report", "1,200 new");
        assertThat(findProducts(sku + "-1199")).hasSize(1);
    }

    @Test
    void anImportWhoseResponseIsLostShowsItsReportAfterAReload() throws IOException {
        previewFile("sku,name,price\n" + sku + ",Mug,1\n").assertTextVisible("#report", "1 new");
        browser.executeScript(
                "(send => { window.fetch = (...request) => send(...request).then(() => new Promise(() => {})); })(fetch)");
        browser.clickButton("Import");
        await().until(() -> !findProducts(sku).isEmpty());

        browser.openPage("/spreadsheets")
                .assertTextVisible("#report", "The file is imported")
                .assertTextVisible("#report", "1 new");
    }

    @Test
    void errorsNameNoApiParameter() throws IOException {
        browser.fillField("It holds", "Stock counts");
        previewFile("sku,on_hand\n" + sku + ",1\n")
                .assertTextVisible("#report", "specify the location for rows that name none");
        assertNoApiTerms();
        Path file =
                Files.writeString(directory.resolve("latin.csv"), "sku,on_hand\nCafé,1\n", StandardCharsets.ISO_8859_1);
        browser.fillField("CSV file", file.toString())
                .clickButton("Preview")
                .assertTextVisible("#report", "specify its encoding");
        assertNoApiTerms();
    }

    @Test
    void translatedTitlesAreMappedAndPreviewed() throws IOException {
        browser.fillField("Written by", "WooCommerce");
        previewFile("Артикул,Имя,Базовая цена\n" + sku + ",Чашка,\"12,50\"\n")
                .assertTextVisible("#report", "map the columns");
        assertNoApiTerms();
        browser.fillField("SKU", "Артикул")
                .fillField("Name", "Имя")
                .fillField("Price", "Базовая цена")
                .takeScreenshot("import-mapping");
        waitForDoubleClickTimeout();
        browser.clickButton("Preview").assertTextVisible("#report", "Price: $12.50");
        browser.clickButton("Import").assertTextVisible("The file is imported");
        assertThat(findProducts(sku).getFirst().get("name").asString()).isEqualTo("Чашка");
    }

    /** The console drops a second click at the same point within 600 ms. */
    private static void waitForDoubleClickTimeout() {
        await().pollDelay(Duration.ofMillis(650)).until(() -> true);
    }

    private static void assertNoApiTerms() {
        assertThat(browser.executeScript("document.body.innerText").toString())
                .doesNotContain("?location=", "?column=", "Content-Type", "charset=");
    }

    private BrowserDriver previewFile(String content) throws IOException {
        return browser.fillField("CSV file", writeFile(content).toString()).clickButton("Preview");
    }

    private Path writeFile(String content) throws IOException {
        return Files.writeString(directory.resolve("products.csv"), content);
    }

    private List<JsonNode> findProducts(String productSku) {
        return admin.listAll("/admin/products?sku={}", productSku);
    }
}
