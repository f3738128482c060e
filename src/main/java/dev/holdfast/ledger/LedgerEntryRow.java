package dev.holdfast.ledger;

import dev.holdfast.platform.jdbc.JdbcSupport;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Every column of an entry, so two are equal only if the copy is exact. */
public record LedgerEntryRow(UUID id, Instant at, Posting posting) {
    static final String COLUMNS =
            "id, recorded_at, product_id, location, stock_version, type, quantity, order_id, actor, note";

    static LedgerEntryRow from(ResultSet row) throws SQLException {
        byte[] orderId = row.getBytes("order_id");
        return new LedgerEntryRow(
                JdbcSupport.toUuid(row.getBytes("id")),
                JdbcSupport.getInstant(row, "recorded_at"),
                new Posting(
                        row.getLong("product_id"),
                        row.getString("location"),
                        row.getLong("stock_version"),
                        LedgerEntryType.valueOf(row.getString("type")),
                        row.getLong("quantity"),
                        new MovementSource(
                                row.getString("actor"),
                                orderId == null ? null : JdbcSupport.toUuid(orderId),
                                row.getString("note"))));
    }

    @Nullable
    Object[] toColumnValues() {
        MovementSource cause = posting.source();
        return JdbcSupport.toParameters(
                id,
                at,
                posting.productId(),
                posting.location(),
                posting.stockVersion(),
                posting.type(),
                posting.quantity(),
                cause.orderId(),
                cause.actor(),
                cause.note());
    }

    LedgerEntryView toView() {
        MovementSource cause = posting.source();
        return new LedgerEntryView(
                id,
                posting.productId(),
                posting.location(),
                posting.type(),
                posting.quantity(),
                cause.orderId(),
                cause.actor(),
                cause.note(),
                at);
    }
}
