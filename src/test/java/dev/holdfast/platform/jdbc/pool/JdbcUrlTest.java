package dev.holdfast.platform.jdbc.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.platform.jdbc.DatabaseVendor;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcUrlTest {
    @Test
    void splitsHostsInEachDriversSyntax() {
        assertThat(JdbcUrl.parse("jdbc:mariadb:sequential://a:1,[::1]:2/shop?x=1,2")
                        .hosts())
                .containsExactly("a:1", "[::1]:2");
        assertThat(JdbcUrl.parse("jdbc:mysql://(host=a,port=1),(host=b,port=2)/shop")
                        .hosts())
                .containsExactly("(host=a,port=1)", "(host=b,port=2)");
    }

    @ParameterizedTest
    @CsvSource({
        "MYSQL, '', 1000",
        "MYSQL, ?connectTimeout=5000, 5000",
        "MARIADB, '', 1000",
        "MARIADB, ?connectTimeout=5000, 5000"
    })
    void urlParameterOverridesTheDefault(DatabaseVendor vendor, String query, String expected) throws SQLException {
        assertThat(getEffectiveValue(vendor, query, "connectTimeout")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"'', DISABLE", "?sslMode=verify-ca, VERIFY_CA", "?useSsl=true, VERIFY_FULL"})
    void mariaDbUsesTlsWhenTheUrlAsksForIt(String query, String expected) throws SQLException {
        assertThat(getEffectiveValue(DatabaseVendor.MARIADB, query, "sslMode")).isEqualTo(expected);
    }

    /** The value as the driver parses it, without connecting. */
    private static String getEffectiveValue(DatabaseVendor vendor, String query, String name) throws SQLException {
        JdbcUrl configured =
                JdbcUrl.parse("jdbc:" + vendor.name().toLowerCase(Locale.ROOT) + "://127.0.0.1/shop" + query);
        String url =
                configured.withDefaults(vendor.getDefaultParameters(configured)).formatForHost("127.0.0.1");
        return Stream.of(DriverManager.getDriver(url).getPropertyInfo(url, new Properties()))
                .filter(property -> property.name.equals(name))
                .findAny()
                .orElseThrow()
                .value;
    }
}
