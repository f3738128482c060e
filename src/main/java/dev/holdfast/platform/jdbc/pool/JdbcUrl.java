package dev.holdfast.platform.jdbc.pool;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.error.InvalidConfigurationException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A MySQL or MariaDB URL, which may list several hosts. */
public record JdbcUrl(String scheme, List<String> hosts, String path, String query) {
    private static final Pattern SYNTAX = Pattern.compile("(jdbc:\\w+):(?:[\\w-]+:)?//([^/?]+)(/[^?]*)?\\??(.*)");
    private static final Pattern COMMA_OUTSIDE_PARENTHESES = Pattern.compile(",(?![^(]*\\))");

    /** Ignores a driver's failover mode, such as {@code sequential:}, because {@link PrimaryDataSource} selects the host. */
    static JdbcUrl parse(String url) {
        Matcher parts = SYNTAX.matcher(url);
        if (!parts.matches()) {
            throw new InvalidConfigurationException(
                    "SPRING_DATASOURCE_URL names no host.", "Write it as jdbc:mysql://host:3306/holdfast.");
        }
        return new JdbcUrl(
                parts.group(1),
                COMMA_OUTSIDE_PARENTHESES
                        .splitAsStream(parts.group(2))
                        .map(String::strip)
                        .toList(),
                requireNonNullElse(parts.group(3), "/"),
                parts.group(4));
    }

    /** The parameters of the URL take precedence over {@code defaults}. */
    JdbcUrl withDefaults(String defaults) {
        return new JdbcUrl(scheme, hosts, path, query.isEmpty() ? defaults : defaults + "&" + query);
    }

    /** Both drivers use the last value of a repeated parameter. */
    JdbcUrl withOverrides(String overrides) {
        return new JdbcUrl(scheme, hosts, path, query + "&" + overrides);
    }

    public boolean configuresTls() {
        return Pattern.compile("(?i)(^|&)(sslMode|useSsl)\\b").matcher(query).find();
    }

    String formatForHost(String host) {
        return scheme + "://" + host + path + "?" + query;
    }

    /** Omits the parameters, which may have a password. */
    @Override
    public String toString() {
        return scheme + "://" + String.join(",", hosts) + path;
    }
}
