package dev.holdfast.product;

import static java.util.stream.Collectors.joining;

import dev.holdfast.catalog.category.CategoryService;
import dev.holdfast.catalog.search.SearchIndexRepository;
import dev.holdfast.inventory.SellableQuantity;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The SQL conditions on the product {@code p} that lists of products and of groups share. */
@Component
class ProductConditions {
    static final int MAX_RANGE_COUNT = 512;

    private static final String IS_LISTED = "not p.discontinued and not p.draft";

    static final String CONTAINS_WORD = "p.search_text like ? escape '!'";
    static final String ACCEPTS_BACKORDERS = """
            (case when p.backorder_limit = 0 then false \
            else p.backorder_limit > coalesce((select b.backordered from inventory b where b.product_id = p.id and b.location = 'main'), 0) end)""";

    static final String COMPONENT_SALE_STARTS_AT = """
            (case when p.components is not null then \
            (select max(cp.sale_starts_at) from bundle_components c join products cp on cp.id = c.component_id where c.bundle_id = p.id) end)""";

    private final CategoryService categories;
    private final Clock clock;

    ProductConditions(CategoryService categories, Clock clock) {
        this.categories = categories;
        this.clock = clock;
    }

    /** Where most blocks are candidates, one range over them all costs less than a long condition. */
    static String createRangeCondition(List<SearchIndexRepository.IdRange> ranges) {
        return (ranges.size() > MAX_RANGE_COUNT
                        ? Stream.of(new SearchIndexRepository.IdRange(
                                ranges.getFirst().first(), ranges.getLast().last()))
                        : ranges.stream())
                .map(range -> "p.id between " + range.first() + " and " + range.last())
                .collect(joining(" or ", "(", ")"));
    }

    void addFilters(
            WhereClauseBuilder where, boolean isListedOnly, @Nullable Long categoryId, @Nullable Boolean inStock) {
        if (isListedOnly) {
            where.and(IS_LISTED);
        }
        if (categoryId != null) {
            where.and("p.category_id in ("
                    + JdbcSupport.joinIds(categories.getTree().getSubtreeIds(categoryId)) + ")");
        }
        if (inStock != null) {
            where.and((inStock ? "not " : "") + SellableQuantity.createAtMostCondition("0"));
        }
    }

    void addStatus(WhereClauseBuilder where, ProductView.Status status) {
        String isScheduled = "coalesce(p.sale_starts_at > ? or " + COMPONENT_SALE_STARTS_AT + " > ?, false)";
        switch (status) {
            case DISCONTINUED -> where.and("p.discontinued");
            case DRAFT -> where.and("p.draft and not p.discontinued");
            case SCHEDULED -> where.and(IS_LISTED).and(isScheduled, clock.instant());
            case ON_SALE -> addFilters(where.and("not " + isScheduled, clock.instant()), true, null, true);
            case BACKORDER ->
                addFilters(where.and("not " + isScheduled, clock.instant()).and(ACCEPTS_BACKORDERS), true, null, false);
            case SOLD_OUT ->
                addFilters(
                        where.and("not " + isScheduled, clock.instant()).and("not " + ACCEPTS_BACKORDERS),
                        true,
                        null,
                        false);
        }
    }
}
