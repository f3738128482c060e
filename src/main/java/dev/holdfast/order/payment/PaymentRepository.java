package dev.holdfast.order.payment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdfast.order.query.DatedRowCursor;
import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

@Component
public class PaymentRepository {
    /** A payment with its order, for reports. */
    public record OrderPayment(UUID orderId, int number, String currency, Payment payment) {}

    private final JdbcTemplate db;
    private final String shopCurrency;

    PaymentRepository(JdbcTemplate db, ShopCurrency shopCurrency) {
        this.db = db;
        this.shopCurrency = shopCurrency.getCode();
    }

    public void loadInto(Map<UUID, PaymentAccount> accounts) {
        JdbcSupport.selectIn(
                db,
                "select * from payments where order_id in (%s) order by order_id, payment_no",
                accounts.keySet(),
                row -> requireNonNull(accounts.get(JdbcSupport.toUuid(row.getBytes("order_id"))))
                        .restorePayment(mapPayment(row)));
    }

    /** The order that each reference has paid. Where several have one reference, any of them. */
    public Map<String, UUID> findOrderIdsByReference(Set<String> references) {
        Map<String, UUID> orderIds = new HashMap<>();
        JdbcSupport.selectIn(
                db,
                "select reference, order_id from payments where reference in (%s)",
                references.stream().map(JdbcSupport::toUtf8Bytes).toList(),
                row -> orderIds.put(JdbcSupport.fromUtf8Bytes(row.getBytes(1)), JdbcSupport.toUuid(row.getBytes(2))));
        return orderIds;
    }

    /** A reference that another transaction has just used is a duplicate key, and so a conflict. */
    public void saveNewPayments(List<PaymentAccount> accounts) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (PaymentAccount account : accounts) {
            for (int index = account.getStoredPaymentCount();
                    index < account.getPayments().size();
                    index++) {
                Payment payment = account.getPayments().get(index);
                rows.add(JdbcSupport.toParameters(
                        account.getOrderId(),
                        (long) index,
                        JdbcSupport.toUtf8Bytes(payment.reference()),
                        payment.amount(),
                        payment.actor(),
                        payment.createdAt()));
            }
        }
        JdbcSupport.executeBatch(
                db,
                "insert into payments (order_id, payment_no, reference, amount, actor, created_at) values (?, ?, ?, ?, ?, ?)",
                rows);
    }

    /** Oldest first. */
    public CursorPage<OrderPayment> findPage(@Nullable Instant from, @Nullable Instant to, CursorPageRequest paging) {
        return paging.toPage(
                DatedRowCursor.select(
                                db,
                                "select t.*, o.currency from payments t join orders o on o.id = t.order_id",
                                "payment_no",
                                from,
                                to,
                                paging)
                        .query((row, _) -> new OrderPayment(
                                JdbcSupport.toUuid(row.getBytes("order_id")),
                                row.getInt("payment_no"),
                                requireNonNullElse(row.getString("currency"), shopCurrency),
                                mapPayment(row)))
                        .list(),
                last -> new DatedRowCursor(last.payment().createdAt(), last.orderId(), last.number()));
    }

    private static Payment mapPayment(ResultSet row) throws SQLException {
        return new Payment(
                JdbcSupport.fromUtf8Bytes(row.getBytes("reference")),
                row.getLong("amount"),
                JdbcSupport.getInstant(row, "created_at"),
                row.getString("actor"));
    }
}
