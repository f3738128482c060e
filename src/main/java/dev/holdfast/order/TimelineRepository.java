package dev.holdfast.order;

import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The timeline entries that have no other row. Placing, paying, shipping and expiring write none. */
@Component
public class TimelineRepository {
    private final JdbcTemplate db;

    TimelineRepository(JdbcTemplate db) {
        this.db = db;
    }

    /** The order's new version sorts the entries, since ids and times do not follow commit order across instances. */
    void saveNewEntries(List<Order> orders) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Order order : orders) {
            long entryNumber = 0;
            for (TimelineEntry entry : order.getChanges().timelineEntries) {
                rows.add(JdbcSupport.toParameters(
                        order.getHeader().id(),
                        order.getVersion() + 1,
                        entryNumber++,
                        entry.at(),
                        entry.actor(),
                        entry.action(),
                        entry.detail(),
                        entry.amount()));
            }
        }
        JdbcSupport.executeBatch(
                db,
                "insert into order_timeline (order_id, order_version, entry_no, created_at, actor, action, detail, amount) values (?, ?, ?, ?, ?, ?, ?, ?)",
                rows);
    }

    /** The latest {@code limit} entries, oldest first. */
    public List<TimelineEntry> findLatestEntries(UUID orderId, int limit) {
        return db.query(
                        "select * from order_timeline where order_id = ? order by order_version desc, entry_no desc limit ?",
                        (row, _) -> new TimelineEntry(
                                JdbcSupport.getInstant(row, "created_at"),
                                row.getString("actor"),
                                TimelineEntry.Action.valueOf(row.getString("action")),
                                row.getString("detail"),
                                row.getObject("amount", Long.class)),
                        JdbcSupport.toParameters(orderId, limit))
                .reversed();
    }
}
