package dev.holdfast.product;

import dev.holdfast.catalog.group.ProductGroup;
import dev.holdfast.catalog.search.SearchIndexRepository;
import dev.holdfast.catalog.search.SearchTextNormalizer;
import dev.holdfast.inventory.SellableQuantity;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds groups by their own text and by their variants. */
@Component
class GroupSearchRepository {
    record GroupRow(long id, ProductGroup group) {}

    private static final String GROUP_CONTAINS_WORD = "g.search_text like ? escape '!'";

    private final JdbcClient db;
    private final ProductConditions conditions;
    private final SearchIndexRepository searchIndex;

    GroupSearchRepository(JdbcClient db, ProductConditions conditions, SearchIndexRepository searchIndex) {
        this.db = db;
        this.conditions = conditions;
        this.searchIndex = searchIndex;
    }

    /** By id. A group matches if one variant meets every condition, and is out of stock if no variant is in stock. */
    List<GroupRow> findGroups(
            ProductGroupQueryService.Filter filter,
            @Nullable String code,
            boolean isListedOnly,
            @Nullable Long afterId,
            int limit) {
        WhereClauseBuilder where = new WhereClauseBuilder()
                .and("g.code_key = ?", code == null ? null : JdbcSupport.toUtf8Bytes(TextNormalizer.foldCase(code)))
                .and("g.id > ?", afterId);
        List<String> words = SearchTextNormalizer.splitWords(filter.q());
        addRareWordCondition(where, words);
        if (isListedOnly || !words.isEmpty() || filter.categoryId() != null || Objects.equals(filter.inStock(), true)) {
            WhereClauseBuilder variant = new WhereClauseBuilder().and("p.group_code = g.code");
            words.forEach(word -> variant.and(
                    "(" + GROUP_CONTAINS_WORD + " or " + ProductConditions.CONTAINS_WORD + ")",
                    SearchTextNormalizer.createLikePattern(word)));
            conditions.addFilters(
                    variant, isListedOnly, filter.categoryId(), Objects.equals(filter.inStock(), true) ? true : null);
            where.andHasRow(SellableQuantity.FROM_PRODUCTS, variant, true);
        }
        if (Objects.equals(filter.inStock(), false)) {
            WhereClauseBuilder variant = new WhereClauseBuilder().and("p.group_code = g.code");
            conditions.addFilters(variant, isListedOnly, null, true);
            where.andHasRow(SellableQuantity.FROM_PRODUCTS, variant, false);
        }
        return where.select(db, "select g.id, g.code, g.name from product_groups g", "g.id", limit)
                .query((row, _) -> new GroupRow(row.getLong(1), new ProductGroup(row.getString(2), row.getString(3))))
                .list();
    }

    /** Excludes most groups without reading their variants, if the search index has few candidates for one of {@code words}. */
    private void addRareWordCondition(WhereClauseBuilder where, List<String> words) {
        for (String word : words) {
            List<SearchIndexRepository.IdRange> ranges =
                    searchIndex.findCandidateRanges(List.of(word), 0, ProductConditions.MAX_RANGE_COUNT + 1);
            if (ranges.size() <= ProductConditions.MAX_RANGE_COUNT) {
                String pattern = SearchTextNormalizer.createLikePattern(word);
                List<Long> groupIds = ranges.isEmpty()
                        ? List.of()
                        : db.sql(
                                        "select distinct (select g.id from product_groups g where g.code = p.group_code) from products p"
                                                + " where p.group_code is not null and "
                                                + ProductConditions.createRangeCondition(ranges)
                                                + " and " + ProductConditions.CONTAINS_WORD)
                                .param(pattern)
                                .query((row, _) -> row.getLong(1))
                                .list();
                where.and("(" + GROUP_CONTAINS_WORD + " or g.id in (" + JdbcSupport.joinIds(groupIds) + "))", pattern);
                return;
            }
        }
    }
}
