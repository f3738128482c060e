package dev.holdfast.platform.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/** Converts between Java's values and the schema's: ids and exact text are binary, and times are UTC. */
public final class JdbcSupport {
    private JdbcSupport() {}

    public static @Nullable Object[] toParameters(@Nullable Object... values) {
        @Nullable Object[] converted = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof UUID id) {
                converted[i] = toBytes(id);
            } else if (value instanceof Instant time) {
                converted[i] = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
            } else {
                converted[i] = value instanceof Enum<?> constant ? constant.name() : value;
            }
        }
        return converted;
    }

    public static byte[] toBytes(UUID id) {
        return ByteBuffer.allocate(16)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    public static byte @Nullable [] toUtf8Bytes(@Nullable String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    public static UUID toUuid(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new UUID(buffer.getLong(), buffer.getLong());
    }

    /** Reads what {@link #toUtf8Bytes} stored. */
    public static String fromUtf8Bytes(byte[] bytes) {
        return new String(bytes, UTF_8);
    }

    public static @Nullable String getOptionalUtf8(ResultSet row, String column) throws SQLException {
        byte[] bytes = row.getBytes(column);
        return bytes == null ? null : fromUtf8Bytes(bytes);
    }

    public static @Nullable Instant getOptionalInstant(ResultSet row, String column) throws SQLException {
        LocalDateTime utc = row.getObject(column, LocalDateTime.class);
        return utc == null ? null : utc.toInstant(ZoneOffset.UTC);
    }

    public static Instant getInstant(ResultSet row, String column) throws SQLException {
        return requireNonNull(getOptionalInstant(row, column));
    }

    /** For {@code in (...)}. Numbers are safe to write into a statement, and cheaper there than as parameters. */
    public static String joinIds(Collection<Long> numbers) {
        return numbers.isEmpty()
                ? "null"
                : numbers.stream().map(String::valueOf).collect(joining(","));
    }

    /** Goes after a column. Consecutive ids become one range, which a server reads several times faster than a list. */
    public static String createIdPredicate(Collection<Long> ids) {
        List<Long> sorted = ids.stream().sorted().distinct().toList();
        return sorted.size() > 1 && sorted.getLast() - sorted.getFirst() + 1 == sorted.size()
                ? "between " + sorted.getFirst() + " and " + sorted.getLast()
                : "in (" + joinIds(sorted) + ")";
    }

    public static String createPlaceholders(int count) {
        return count == 0 ? "null" : "?,".repeat(count - 1) + "?";
    }

    /** Runs a query whose {@code in (%s)} takes the values, unless there are none. */
    public static void selectIn(JdbcTemplate db, String query, Collection<?> values, RowCallbackHandler handler) {
        if (!values.isEmpty()) {
            db.query(query.replace("%s", createPlaceholders(values.size())), handler, toParameters(values.toArray()));
        }
    }

    /** The common types by name, because a driver finds out what an object is by trying each type that it knows. */
    static void bindParameter(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        switch (value) {
            case Long number -> statement.setLong(index, number);
            case String text -> statement.setString(index, text);
            case Boolean flag -> statement.setBoolean(index, flag);
            case byte[] bytes -> statement.setBytes(index, bytes);
            case null, default -> statement.setObject(index, value);
        }
    }

    /** Sends all rows in one round trip. */
    public static void executeBatch(JdbcTemplate db, String statement, List<@Nullable Object[]> rows) {
        if (!rows.isEmpty()) {
            db.execute(statement, (PreparedStatement batch) -> {
                for (@Nullable Object[] row : rows) {
                    for (int i = 0; i < row.length; i++) {
                        bindParameter(batch, i + 1, row[i]);
                    }
                    batch.addBatch();
                }
                return batch.executeBatch();
            });
        }
    }
}
