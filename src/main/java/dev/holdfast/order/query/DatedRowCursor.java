package dev.holdfast.order.query;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A position in a table whose rows have an order id and a number within the order, sorted by {@code created_at}. */
public record DatedRowCursor(Instant createdAt, UUID orderId, int number) {
    /** One page of {@code select}, which names its table {@code t}, from {@code from} inclusive to {@code to} exclusive. */
    public static JdbcClient.StatementSpec select(
            JdbcTemplate db,
            String select,
            String numberColumn,
            @Nullable Instant from,
            @Nullable Instant to,
            CursorPageRequest paging) {
        DatedRowCursor last = paging.parseCursor(DatedRowCursor::parse);
        Instant start = last != null ? last.createdAt() : clamp(requireNonNullElse(from, Instant.EPOCH));
        return JdbcClient.create(db)
                .sql(select + " " + """
                        where t.created_at >= ? and t.created_at < ? and (t.created_at > ? or t.order_id > ? or (t.order_id = ? and t.%1$s > ?))
                        order by t.created_at, t.order_id, t.%1$s limit ?""".formatted(numberColumn))
                .params(JdbcSupport.toParameters(
                        start,
                        clamp(requireNonNullElse(to, UuidV7Generator.MAX_TIME)),
                        start,
                        last == null ? new UUID(0, 0) : last.orderId(),
                        last == null ? new UUID(0, 0) : last.orderId(),
                        last == null ? -1 : last.number(),
                        paging.getFetchSize()));
    }

    /** To the range that a {@code datetime} column can hold. */
    private static Instant clamp(Instant time) {
        return time.isBefore(Instant.EPOCH)
                ? Instant.EPOCH
                : time.isAfter(UuidV7Generator.MAX_TIME) ? UuidV7Generator.MAX_TIME : time;
    }

    private static DatedRowCursor parse(String text) {
        String[] parts = text.split("_", 3);
        return new DatedRowCursor(Instant.parse(parts[0]), UUID.fromString(parts[1]), Integer.parseInt(parts[2]));
    }

    @Override
    public String toString() {
        return createdAt + "_" + orderId + "_" + number;
    }
}
