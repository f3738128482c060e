package dev.holdfast.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.Select;

/** Real Chromium, driven by the visible text of the page. */
final class BrowserDriver implements AutoCloseable {
    private final ChromeDriver driver;
    private final String console;

    BrowserDriver(int port) {
        console = "http://127.0.0.1:" + port + "/console";
        ChromeOptions options = new ChromeOptions()
                .setBinary(findExecutable("chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--lang=en-US",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--no-proxy-server")
                .addArguments(
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root otherwise.
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(findExecutable("chromedriver"))
                        .build(),
                options);
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "Asia/Seoul"));
        resizeWindow(1280, 900);
    }

    void resizeWindow(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    BrowserDriver openPage(String path) {
        driver.get(console + path);
        return this;
    }

    /** Types into the field with that label, or chooses from it. */
    BrowserDriver fillField(String label, String value) {
        WebElement field = findField(label);
        if (field.getTagName().equals("select")) {
            new Select(field).selectByVisibleText(value);
        } else {
            field.clear();
            field.sendKeys(value);
        }
        return this;
    }

    WebElement findField(String label) {
        return findVisibleElement(
                "//*[self::input or self::select or self::textarea][parent::label/span='%1$s' or @aria-label='%1$s']"
                        .formatted(label));
    }

    BrowserDriver clickButton(String visibleText) {
        findVisibleElement("//*[self::a or self::button][normalize-space()='" + visibleText + "']")
                .click();
        return this;
    }

    /** Clicks twice at one point of the screen, whatever is there the second time. */
    BrowserDriver doubleClickButton(String visibleText, Duration gap) {
        new Actions(driver)
                .moveToElement(findVisibleElement("//button[normalize-space()='" + visibleText + "']"))
                .click()
                .pause(gap)
                .click()
                .perform();
        return this;
    }

    BrowserDriver goBack() {
        driver.navigate().back();
        return this;
    }

    BrowserDriver reloadPage() {
        driver.navigate().refresh();
        return this;
    }

    /** Runs {@code steps} in a new tab, and returns to this one. */
    BrowserDriver runInOtherTab(Runnable steps) {
        String currentTab = driver.getWindowHandle();
        driver.switchTo().newWindow(WindowType.TAB);
        try {
            steps.run();
        } finally {
            driver.close();
            driver.switchTo().window(currentTab);
        }
        return this;
    }

    /** The next form reaches the server, but its response does not reach the page. */
    BrowserDriver loseNextResponse() {
        driver.executeScript(
                "const send = fetch; fetch = async (...request) => { fetch = send; await send(...request); throw new TypeError(); }");
        return this;
    }

    /** Without patterns, nothing is blocked. */
    BrowserDriver blockUrls(String... patterns) {
        driver.executeCdpCommand("Network.enable", Map.of());
        driver.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of(patterns)));
        return this;
    }

    BrowserDriver delayResponses(Duration latency) {
        driver.executeCdpCommand("Network.enable", Map.of());
        driver.executeCdpCommand(
                "Network.emulateNetworkConditions",
                Map.of(
                        "offline",
                        false,
                        "latency",
                        latency.toMillis(),
                        "downloadThroughput",
                        -1,
                        "uploadThroughput",
                        -1));
        return this;
    }

    BrowserDriver pressEnter() {
        driver.switchTo().activeElement().sendKeys(Keys.ENTER);
        return this;
    }

    BrowserDriver assertTextVisible(String visibleText) {
        return assertTextVisible("body", visibleText);
    }

    BrowserDriver assertTextVisible(String selector, String visibleText) {
        await().atMost(Duration.ofSeconds(15))
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(() -> assertThat(
                                driver.findElement(By.cssSelector(selector)).getText())
                        .contains(visibleText));
        await().pollDelay(Duration.ZERO).until(() -> "complete".equals(executeScript("document.readyState")));
        return this;
    }

    Object executeScript(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** Script errors, files that failed to load and breaches of the content security policy since the last call. */
    List<String> getErrorMessages() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .toList();
    }

    /** The page's text under its print styles. Also takes a screenshot. */
    String readPrintedText(String screenshotName) throws IOException {
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
        try {
            takeScreenshot(screenshotName);
            return driver.findElement(By.tagName("body")).getText();
        } finally {
            driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));
        }
    }

    void takeScreenshot(String name) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }

    /** An open dialog covers everything else. */
    private WebElement findVisibleElement(String xpath) {
        String scope = driver.findElements(By.cssSelector("dialog[open]")).isEmpty() ? "" : "//dialog[@open]";
        return driver.findElements(By.xpath(scope + xpath)).stream()
                .filter(WebElement::isDisplayed)
                .findFirst()
                .orElseThrow(() -> new AssertionError("Nothing on the page matches " + xpath));
    }

    private static File findExecutable(String... names) {
        return Arrays.stream(names)
                .flatMap(name -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .map(directory -> new File(directory, name)))
                .filter(File::canExecute)
                .findFirst()
                .orElseGet(() -> Assumptions.abort("Browser tests are skipped: install chromium and chromium-driver."));
    }
}
