package dev.holdfast.support;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** One schema on a test's database server. */
public record TestSchema(String driver, int port, String name) {
    static final String USERNAME = "root";
    static final String PASSWORD = "";

    public String getUrl() {
        return "jdbc:%s://%s:%d/%s".formatted(driver, PortAllocator.LOOPBACK, port, name);
    }

    /** The settings that make the service use this schema. */
    public Map<String, String> getSettings() {
        return Map.of(
                "spring.datasource.url", getUrl(),
                "spring.datasource.username", USERNAME,
                "spring.datasource.password", PASSWORD);
    }

    /** A direct connection, outside the service's pools. */
    public Connection connect() throws SQLException {
        return getDataSource().getConnection();
    }

    public JdbcClient createJdbcClient() {
        return JdbcClient.create(getDataSource());
    }

    /** The test servers have no certificates, and MariaDB's driver requires TLS by default. */
    public DataSource getDataSource() {
        return new DriverManagerDataSource(
                getUrl() + (driver.equals("mariadb") ? "?sslMode=disable" : ""), USERNAME, PASSWORD);
    }

    boolean isResponding() throws SQLException {
        try (Connection connection = connect()) {
            return connection.isValid(5);
        }
    }
}
