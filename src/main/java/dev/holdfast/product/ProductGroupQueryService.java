package dev.holdfast.product;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.jdbc.pool.ReadReplica;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads groups with their variants. With {@code isListedOnly}, a group has only its listed variants, and needs one. */
@Service
public class ProductGroupQueryService {
    public record Filter(
            @Nullable String q,
            @Nullable Long categoryId,
            @Nullable Boolean inStock) {
        public Filter {
            RequestValidation.requireMaxLength("q", q, RequestLimits.MAX_NAME_CHARS);
        }
    }

    /** Bounds the variants of one response. */
    private static final long MAX_GROUPS_PER_PAGE = 100;

    private final ProductStockRepository repository;
    private final ProductQueryService products;
    private final String currency;
    private final ReadReplica replica;
    private final GroupSearchRepository groupSearch;

    ProductGroupQueryService(
            ProductStockRepository repository,
            ProductQueryService products,
            ShopCurrency currency,
            ReadReplica replica,
            GroupSearchRepository groupSearch) {
        this.groupSearch = groupSearch;
        this.replica = replica;
        this.repository = repository;
        this.products = products;
        this.currency = currency.getCode();
    }

    /** Oldest first. */
    public CursorPage<ProductGroupView> listGroups(Filter filter, boolean isListedOnly, CursorPageRequest requested) {
        var paging = new CursorPageRequest(
                requested.limit() == null ? null : Math.min(requested.limit(), MAX_GROUPS_PER_PAGE),
                requested.cursor());
        Supplier<List<GroupSearchRepository.GroupRow>> scan = () -> groupSearch.findGroups(
                filter, null, isListedOnly, paging.parseCursor(Long::valueOf), paging.getFetchSize());
        return paging.toPage(filter.q() == null ? scan.get() : replica.read(scan), GroupSearchRepository.GroupRow::id)
                .mapItems(rows -> loadViews(rows, isListedOnly));
    }

    public ProductGroupView getGroup(String code, boolean isListedOnly) {
        return loadViews(
                        groupSearch.findGroups(new Filter(null, null, null), code, isListedOnly, null, 1), isListedOnly)
                .stream()
                .findAny()
                .orElseThrow(() -> ApiException.notFound("product group", code));
    }

    private List<ProductGroupView> loadViews(List<GroupSearchRepository.GroupRow> rows, boolean isListedOnly) {
        Map<String, List<ProductView>> variantsByCode =
                products
                        .toViews(repository.findVariants(
                                rows.stream().map(row -> row.group().code()).toList()))
                        .stream()
                        .filter(product -> !isListedOnly || product.status().isListed())
                        .sorted(Comparator.comparingLong(ProductView::id))
                        .collect(groupingBy(
                                product -> requireNonNullElse(product.details().groupCode(), "")));
        return rows.stream()
                .map(row -> ProductGroupView.of(
                        row.group(), variantsByCode.getOrDefault(row.group().code(), List.of()), currency))
                .toList();
    }
}
