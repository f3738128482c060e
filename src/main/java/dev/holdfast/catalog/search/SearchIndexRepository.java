package dev.holdfast.catalog.search;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Narrows a search down to the blocks of products that may match. Bits are only added, so an old name costs a little time and no result. */
@Component
public class SearchIndexRepository {
    /** More bits than these rule out few further blocks. */
    private static final int MAX_TESTED_BITS = 64;

    /** Product ids, with both ends included. */
    public record IdRange(long first, long last) {}

    private final JdbcTemplate db;
    private final DatabaseVendor vendor;

    SearchIndexRepository(JdbcTemplate db, DatabaseVendor vendor) {
        this.db = db;
        this.vendor = vendor;
    }

    /** Call it in the transaction that writes the products. */
    public void addProducts(Map<Long, String> searchTextsById) {
        addProducts(db, searchTextsById);
    }

    static void addProducts(JdbcTemplate db, Map<Long, String> searchTextsById) {
        SortedMap<Long, BitSet> signatures = new TreeMap<>();
        searchTextsById.forEach((id, text) -> SearchSignature.addText(
                signatures.computeIfAbsent(id / SearchSignature.PRODUCTS_PER_BLOCK, _ -> new BitSet()), text));
        if (signatures.isEmpty()) {
            return;
        }
        // Creates or locks each row, in key order.
        JdbcSupport.executeBatch(
                db,
                "insert into search_signatures values (?, ?) on duplicate key update block_id = block_id",
                signatures.keySet().stream()
                        .map(blockId -> JdbcSupport.toParameters(blockId, new byte[0]))
                        .toList());
        db.query(
                "select block_id, signature from search_signatures where block_id in ("
                        + JdbcSupport.joinIds(signatures.keySet()) + ") for update",
                row -> {
                    requireNonNull(signatures.get(row.getLong(1))).or(BitSet.valueOf(row.getBytes(2)));
                });
        JdbcSupport.executeBatch(
                db,
                "update search_signatures set signature = ? where block_id = ?",
                signatures.entrySet().stream()
                        .map(block -> JdbcSupport.toParameters(
                                Arrays.copyOf(block.getValue().toByteArray(), SearchSignature.BYTE_COUNT),
                                block.getKey()))
                        .toList());
    }

    /** The first {@code blockCount} blocks with ids above {@code afterId} that may have all of {@code words}. */
    public List<IdRange> findCandidateRanges(List<String> words, long afterId, int blockCount) {
        BitSet bits = new BitSet();
        words.forEach(word -> SearchSignature.addText(bits, word));
        var where = new WhereClauseBuilder()
                .and("block_id >= ?", Math.floorDiv(afterId + 1, SearchSignature.PRODUCTS_PER_BLOCK));
        bits.stream().limit(MAX_TESTED_BITS).forEach(bit -> where.and(vendor.createBitTest("signature", bit)));
        return where.select(JdbcClient.create(db), "select block_id from search_signatures", "block_id", blockCount)
                .query((row, _) -> new IdRange(
                        row.getLong(1) * SearchSignature.PRODUCTS_PER_BLOCK,
                        (row.getLong(1) + 1) * SearchSignature.PRODUCTS_PER_BLOCK - 1))
                .list();
    }
}
