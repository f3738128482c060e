package dev.holdfast.inventory.incoming;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A row has no version of its own: every change to it increments that of its product's stock. */
@Component
public class IncomingStockRepository {
    /** When the next units of the product {@code p} are expected. */
    public static final String NEXT_EXPECTED_AT_SQL =
            "(select min(n.expected_at) from incoming_stock n where n.product_id = p.id and n.status = 'OPEN')";

    private static final String SELECT =
            "select n.*, (select sku from products where id = n.product_id) sku from incoming_stock n";

    private final JdbcClient db;

    IncomingStockRepository(JdbcClient db) {
        this.db = db;
    }

    public Map<StockKey, Long> sumOpenQuantities(Collection<Long> productIds) {
        return db
                .sql(
                        "select product_id, location, sum(quantity - received) from incoming_stock where status = 'OPEN' and product_id in ("
                                + JdbcSupport.joinIds(productIds) + ") group by product_id, location")
                .query((row, _) -> Map.entry(new StockKey(row.getLong(1), row.getString(2)), row.getLong(3)))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public long sumInTransit(long productId) {
        return db.sql(
                        "select coalesce(sum(quantity - received), 0) from incoming_stock where product_id = ? and status = 'OPEN' and from_location is not null")
                .param(productId)
                .query(Long.class)
                .single();
    }

    long countOpenExpectedBefore(Instant time) {
        return new WhereClauseBuilder()
                .and("status = 'OPEN'")
                .and("expected_at < ?", time)
                .countRows(db, "incoming_stock");
    }

    Optional<IncomingStock> findById(UUID id) {
        return db.sql(SELECT + " where n.id = ?")
                .param(JdbcSupport.toBytes(id))
                .query((row, _) -> mapRow(row))
                .optional();
    }

    /** Oldest first. */
    List<IncomingStock> findAll(IncomingStockService.Filter filter, @Nullable UUID afterId, int limit) {
        return new WhereClauseBuilder()
                .and("n.product_id = ?", filter.productId())
                .and("n.location = ?", filter.location())
                .and("n.status = ?", filter.status())
                .and("n.id > ?", afterId)
                .select(db, SELECT, "n.id", limit)
                .query((row, _) -> mapRow(row))
                .list();
    }

    void save(IncomingStock incoming) {
        db.sql(
                        "insert into incoming_stock values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on duplicate key update received = values(received), status = values(status), note = values(note)")
                .params(JdbcSupport.toParameters(
                        incoming.id(),
                        incoming.productId(),
                        incoming.location(),
                        incoming.fromLocation(),
                        incoming.quantity(),
                        incoming.received(),
                        incoming.status(),
                        incoming.expectedAt(),
                        incoming.reference(),
                        incoming.note(),
                        incoming.createdAt()))
                .update();
    }

    private static IncomingStock mapRow(ResultSet row) throws SQLException {
        return new IncomingStock(
                JdbcSupport.toUuid(row.getBytes("id")),
                row.getLong("product_id"),
                row.getString("sku"),
                row.getString("location"),
                row.getString("from_location"),
                row.getLong("quantity"),
                row.getLong("received"),
                IncomingStock.Status.valueOf(row.getString("status")),
                JdbcSupport.getInstant(row, "expected_at"),
                row.getString("reference"),
                row.getString("note"),
                JdbcSupport.getInstant(row, "created_at"));
    }
}
