package dev.holdfast.inventory.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.platform.error.InvalidConfigurationException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** The parts of {@code HOLDFAST_REDIS_URL}. Redisson's own parser requires a port and ignores the database. */
record RedisUrl(
        String address,
        int database,
        @Nullable String username,
        @Nullable String password) {
    private static final String DEFAULT_PORT = "6379";
    /** {@link java.net.URI} rejects host names with an underscore, which Docker Compose allows. */
    private static final Pattern SYNTAX = Pattern.compile("(?<scheme>rediss?)://"
            + "(?:(?:(?<username>[^:]*):)?(?<password>.*)@)?"
            + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?"
            + "(?:/(?<database>\\d{1,9})?)?");

    static RedisUrl parse(String url) {
        Matcher parts = SYNTAX.matcher(url);
        if (!parts.matches()) {
            throw createSyntaxError();
        }
        int port = Integer.parseInt(Objects.requireNonNullElse(parts.group("port"), DEFAULT_PORT));
        if (port < 1 || port > 65_535) {
            throw createSyntaxError();
        }
        return new RedisUrl(
                parts.group("scheme") + "://" + parts.group("host") + ":" + port,
                Integer.parseInt(Objects.requireNonNullElse(parts.group("database"), "0")),
                decodeCredential(parts.group("username")),
                decodeCredential(parts.group("password")));
    }

    private static @Nullable String decodeCredential(@Nullable String encoded) {
        try {
            return encoded == null || encoded.isEmpty() ? null : StringUtils.uriDecode(encoded, UTF_8);
        } catch (IllegalArgumentException e) {
            // Not chained, because its message quotes the password.
            throw createSyntaxError();
        }
    }

    private static InvalidConfigurationException createSyntaxError() {
        return new InvalidConfigurationException(
                "HOLDFAST_REDIS_URL is not a valid Redis URL.",
                "Write it as redis://[[username]:password@]host[:port][/database], or with rediss:// for TLS."
                        + " Percent-encode the username and the password.");
    }

    /** Omits the credentials. */
    @Override
    public String toString() {
        return address + "/" + database;
    }
}
