package dev.holdfast.order.payment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
public class RefundRepository {
    private static final String UPSERT = """
            insert into refunds (id, order_id, payment_reference, amount, currency, reason, status, created_at, done_at, reference, note)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on duplicate key update
                status = values(status), done_at = values(done_at), reference = values(reference), note = values(note)""";

    private final JdbcTemplate db;
    private final JdbcClient client;
    private final String shopCurrency;

    RefundRepository(JdbcTemplate db, JdbcClient client, ShopCurrency shopCurrency) {
        this.db = db;
        this.client = client;
        this.shopCurrency = shopCurrency.getCode();
    }

    public void loadInto(Map<UUID, PaymentAccount> accounts) {
        JdbcSupport.selectIn(
                db, "select * from refunds where order_id in (%s) order by order_id, id", accounts.keySet(), row -> {
                    Refund refund = mapRefund(row);
                    requireNonNull(accounts.get(refund.orderId())).restoreRefund(refund);
                });
    }

    /** A refund has no version of its own: every change to it increments its order's. */
    public void saveChangedRefunds(List<PaymentAccount> accounts) {
        JdbcSupport.executeBatch(
                db,
                UPSERT,
                accounts.stream()
                        .flatMap(account -> account.getChangedRefunds().stream())
                        .map(refund -> JdbcSupport.toParameters(
                                refund.id(),
                                refund.orderId(),
                                JdbcSupport.toUtf8Bytes(refund.paymentReference()),
                                refund.amount(),
                                refund.currency(),
                                refund.reason(),
                                refund.status(),
                                refund.createdAt(),
                                refund.doneAt(),
                                JdbcSupport.toUtf8Bytes(refund.reference()),
                                refund.note()))
                        .toList());
    }

    Optional<Refund> findById(UUID id) {
        return client.sql("select * from refunds where id = ?")
                .param(JdbcSupport.toBytes(id))
                .query((row, _) -> mapRefund(row))
                .optional();
    }

    /** Oldest first. */
    List<Refund> findAll(RefundService.Filter filter, @Nullable UUID afterId, int limit) {
        return new WhereClauseBuilder()
                .and("status = ?", filter.status())
                .and("order_id = ?", filter.orderId())
                .andCreatedBetween("id", filter.from(), filter.to())
                .and("id > ?", afterId)
                .select(client, "select * from refunds", "id", limit)
                .query((row, _) -> mapRefund(row))
                .list();
    }

    /** By currency code. */
    SortedMap<String, Long> sumDueAmounts() {
        SortedMap<String, Long> amounts = new TreeMap<>();
        db.query(
                "select currency, least(sum(amount), 4e18) from refunds where status = 'DUE' group by currency",
                row -> {
                    amounts.merge(requireNonNullElse(row.getString(1), shopCurrency), row.getLong(2), Long::sum);
                });
        return amounts;
    }

    public long countDue() {
        return client.sql("select count(*) from refunds where status = 'DUE'")
                .query(Long.class)
                .single();
    }

    private Refund mapRefund(ResultSet row) throws SQLException {
        return new Refund(
                JdbcSupport.toUuid(row.getBytes("id")),
                JdbcSupport.toUuid(row.getBytes("order_id")),
                JdbcSupport.fromUtf8Bytes(row.getBytes("payment_reference")),
                row.getLong("amount"),
                requireNonNullElse(row.getString("currency"), shopCurrency),
                Refund.Reason.valueOf(row.getString("reason")),
                Refund.Status.valueOf(row.getString("status")),
                JdbcSupport.getInstant(row, "created_at"),
                JdbcSupport.getOptionalInstant(row, "done_at"),
                JdbcSupport.getOptionalUtf8(row, "reference"),
                row.getString("note"));
    }
}
