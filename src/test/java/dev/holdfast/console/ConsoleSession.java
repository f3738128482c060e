package dev.holdfast.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The cookies of one browser, and the CSRF token that its pages carry. */
record ConsoleSession(Map<String, String> cookies, String csrf) {
    private static final Pattern TOKEN = Pattern.compile("data-csrf=\"([^\"]+)\"");

    static ConsoleSession openLoginPage(ApiClient site) {
        return new ConsoleSession(Map.of(), "").loadLoginPage(site);
    }

    ApiResponse submitKey(ApiClient site, String key, String next) {
        return createClientWithoutCsrfToken(site)
                .post("/console/login", "csrf=" + csrf + "&key=" + key + "&next=" + next);
    }

    ConsoleSession signIn(ApiClient site, String key) {
        return new ConsoleSession(mergeCookies(submitKey(site, key, "")), csrf).loadLoginPage(site);
    }

    /** Calls as the pages' script does. */
    ApiClient createScriptClient(ApiClient site) {
        return createClientWithoutCsrfToken(site).withHeader("X-CSRF-Token", csrf);
    }

    ApiClient createClientWithoutCsrfToken(ApiClient site) {
        return site.withRootPath()
                .withHeader("Cookie", cookies.isEmpty() ? null : getCookieHeader())
                .withHeader("Content-Type", "application/x-www-form-urlencoded");
    }

    String getCookieHeader() {
        return cookies.entrySet().stream().map(Object::toString).collect(joining("; "));
    }

    private ConsoleSession loadLoginPage(ApiClient site) {
        ApiResponse page = createClientWithoutCsrfToken(site).get("/console/login");
        Matcher token = TOKEN.matcher(page.body());
        assertThat(token.find()).as("%s", page).isTrue();
        return new ConsoleSession(mergeCookies(page), token.group(1));
    }

    private Map<String, String> mergeCookies(ApiResponse response) {
        var merged = new HashMap<>(cookies);
        response.headers().allValues("Set-Cookie").stream()
                .map(header -> header.split("[=;]", 3))
                .forEach(cookie -> merged.put(cookie[0], cookie[1]));
        merged.values().removeIf(String::isEmpty);
        return merged;
    }
}
