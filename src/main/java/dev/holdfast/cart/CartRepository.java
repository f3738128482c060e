package dev.holdfast.cart;

import dev.holdfast.order.CartPort;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.RetentionProperties;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.OptimisticBatchWriter;
import dev.holdfast.platform.jdbc.RowPruner;
import java.time.Clock;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** A cart is one versioned row, so that a checkout can tell that it empties exactly what it bought. */
@Component
class CartRepository implements CartPort {
    private static final OptimisticBatchWriter WRITER =
            new OptimisticBatchWriter("carts", "customer_id", "quantities, updated_at");
    private static final TypeReference<LinkedHashMap<Long, Long>> QUANTITIES_TYPE = new TypeReference<>() {};

    private final JdbcTemplate db;
    private final Clock clock;
    private final RowPruner pruner;
    private final RetentionProperties retention;

    CartRepository(JdbcTemplate db, Clock clock, RowPruner pruner, RetentionProperties retention) {
        this.clock = clock;
        this.pruner = pruner;
        this.retention = retention;
        this.db = db;
    }

    Cart findCart(String customerId) {
        return db
                .query(
                        "select version, quantities from carts where customer_id = ?",
                        (row, _) -> new Cart(
                                row.getLong(1), JsonMapper.shared().readValue(row.getString(2), QUANTITIES_TYPE)),
                        JdbcSupport.toParameters(JdbcSupport.toUtf8Bytes(customerId)))
                .stream()
                .findAny()
                .orElse(Cart.NONE);
    }

    @Transactional
    Cart updateCart(String customerId, UnaryOperator<Cart> change) {
        // Creates the row or locks it, so that edits from several tabs are serialized.
        // A new row starts at the time in milliseconds, so it never repeats a version of a row that was pruned.
        db.update(
                "insert into carts (customer_id, quantities, version) values (?, '{}', ?) on duplicate key update version = version + 1",
                JdbcSupport.toParameters(JdbcSupport.toUtf8Bytes(customerId), clock.millis()));
        Cart cart = change.apply(findCart(customerId));
        WRITER.update(db, Collections.singletonList(toRow(customerId, cart)));
        return cart;
    }

    @Override
    public Map<String, Long> findVersions(Set<String> customerIds) {
        Map<String, Long> versions = new HashMap<>();
        JdbcSupport.selectIn(
                db,
                "select customer_id, version from carts where customer_id in (%s)",
                customerIds.stream().map(JdbcSupport::toUtf8Bytes).toList(),
                row -> versions.put(JdbcSupport.fromUtf8Bytes(row.getBytes(1)), row.getLong(2)));
        return versions;
    }

    @Override
    public void clearCarts(SortedMap<String, Long> versions) {
        WRITER.update(
                db,
                versions.entrySet().stream()
                        .map(cart -> toRow(cart.getKey(), new Cart(cart.getValue(), Map.of())))
                        .toList());
    }

    @Override
    public void deleteCart(String customerId) {
        db.update("delete from carts where customer_id = ?", JdbcSupport.toUtf8Bytes(customerId));
    }

    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.MINUTES)
    @OperationName("CartRepository.pruneAbandonedCarts")
    void pruneAbandonedCarts() {
        pruner.deleteExpiredRows("carts", "customer_id", "updated_at", retention.carts());
    }

    private @Nullable Object[] toRow(String customerId, Cart cart) {
        return JdbcSupport.toParameters(
                JdbcSupport.toUtf8Bytes(customerId),
                JsonMapper.shared().writeValueAsString(cart.quantities()),
                clock.instant(),
                cart.version() + 1);
    }
}
