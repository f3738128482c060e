package dev.holdfast.console;

import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.TestApiKeys;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.test.web.server.LocalServerPort;

/** One Chromium for each class, signed in as an admin, on the shared shop with several locations. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AbstractBrowserTest extends AbstractMultiLocationTest {
    @AutoClose
    BrowserDriver browser;

    @BeforeAll
    void openBrowser(@LocalServerPort int port) {
        browser = new BrowserDriver(port);
        signIn("/keys").assertTextVisible("h1", "Keys");
    }

    BrowserDriver signIn(String page) {
        return browser.openPage(page).fillField("Key", TestApiKeys.ADMIN).pressEnter();
    }
}
