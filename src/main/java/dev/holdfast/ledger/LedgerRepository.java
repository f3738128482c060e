package dev.holdfast.ledger;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The source of truth for stock. Entries are only ever added; a mistake is corrected by another entry. */
@Component
public class LedgerRepository {
    public record Filter(
            @Nullable Long productId,
            @Nullable UUID orderId,
            @Nullable String location,
            @Nullable Instant from,
            @Nullable Instant to) {}

    private static final Comparator<UUID> UNSIGNED_ID_ORDER = Comparator.comparing(
                    UUID::getMostSignificantBits, Long::compareUnsigned)
            .thenComparing(UUID::getLeastSignificantBits, Long::compareUnsigned);

    private final JdbcTemplate db;
    private final JdbcClient client;
    private final DatabaseVendor vendor;
    private final Clock clock;

    public LedgerRepository(JdbcTemplate db, JdbcClient client, DatabaseVendor vendor, Clock clock) {
        this.db = db;
        this.client = client;
        this.vendor = vendor;
        this.clock = clock;
    }

    /** Call it in the transaction that writes the stock rows. */
    public void appendPostings(List<Posting> postings) {
        Instant now = clock.instant();
        LedgerTable.LIVE.insertEntries(
                db,
                postings.stream()
                        .map(posting -> new LedgerEntryRow(UuidV7Generator.generateEntryId(now), now, posting))
                        .toList());
    }

    /** Oldest first, archived or not. */
    public CursorPage<LedgerEntryView> listEntries(Filter filter, CursorPageRequest paging) {
        return paging.toPage(
                readEntries(filter, paging.parseCursor(UUID::fromString), paging.getFetchSize(), false),
                LedgerEntryView::id);
    }

    /** A product's entries, newest first. */
    public CursorPage<LedgerEntryView> listNewestEntries(long productId, CursorPageRequest paging) {
        return paging.toPage(
                readEntries(
                        new Filter(productId, null, null, null, null),
                        paging.parseCursor(UUID::fromString),
                        paging.getFetchSize(),
                        true),
                LedgerEntryView::id);
    }

    private List<LedgerEntryView> readEntries(Filter filter, @Nullable UUID cursor, int count, boolean newestFirst) {
        List<String> selects = Arrays.stream(LedgerTable.values())
                .map(table -> table.getSelectClause() + vendor.getForceIndexHint(selectIndexName(table, filter)))
                .toList();
        return new WhereClauseBuilder()
                        .and("product_id = ?", filter.productId())
                        .and("order_id = ?", filter.orderId())
                        .and("location = ?", filter.location())
                        .andCreatedBetween("id", filter.from(), filter.to())
                        .and(newestFirst ? "id < ?" : "id > ?", cursor)
                        .selectFromEach(client, selects, createOrderBy(filter, newestFirst ? " desc" : ""), count)
                        .query((row, n) -> LedgerEntryRow.from(row))
                        .list()
                        .stream()
                        // An entry is in two tables from its copy until its drop.
                        .collect(toMap(
                                LedgerEntryRow::id,
                                LedgerEntryRow::toView,
                                (first, copy) -> first,
                                () -> new TreeMap<>(newestFirst ? UNSIGNED_ID_ORDER.reversed() : UNSIGNED_ID_ORDER)))
                        .values()
                        .stream()
                        .toList();
    }

    /** Without a hint, a server may scan an index from the filter's first entry instead of from the cursor. */
    private static String selectIndexName(LedgerTable table, Filter filter) {
        boolean isArchive = table == LedgerTable.ARCHIVE;
        String indexPrefix = isArchive ? "ledger_archive_by_" : "ledger_by_";
        if (filter.orderId() != null) {
            return indexPrefix + "order";
        } else if (filter.productId() != null) {
            return indexPrefix + "product";
        }
        return isArchive && filter.location() != null ? indexPrefix + "location" : "primary";
    }

    /** Always the order of ids, but H2 sorts all that matches unless it is spelt as its index is. */
    private static String createOrderBy(Filter filter, String direction) {
        return (filter.orderId() == null && filter.productId() != null ? "product_id" + direction + ", id" : "id")
                + direction;
    }
}
