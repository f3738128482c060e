package dev.holdfast.console.overview;

import dev.holdfast.console.web.FormParameters;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.product.ProductQueryService;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

/** One box for orders and products. Each kind of match links to the list that has all of them. */
@Controller
class SearchPageController {
    private static final CursorPageRequest FIRST_MATCHES = new CursorPageRequest(10L, null);

    /** Bounds the cost of a search for a common word. */
    private static final int MAX_COUNTED_MATCHES = 10_000;

    /** {@code total} is a lower bound unless {@code isExact}. */
    record MatchCount(int total, boolean isExact) {
        static MatchCount of(CursorPage<?> firstMatches, IntUnaryOperator countUpTo) {
            int count = firstMatches.nextCursor() == null
                    ? firstMatches.items().size()
                    : countUpTo.applyAsInt(MAX_COUNTED_MATCHES + 1);
            return new MatchCount(Math.min(count, MAX_COUNTED_MATCHES), count <= MAX_COUNTED_MATCHES);
        }
    }

    /** {@code filterName} is the order list's parameter for more of them. */
    record OrderMatches(String title, @Nullable String filterName, CursorPage<OrderView> page, MatchCount count) {}

    private final OrderQueryService orders;
    private final ProductQueryService products;

    SearchPageController(OrderQueryService orders, ProductQueryService products) {
        this.orders = orders;
        this.products = products;
    }

    @GetMapping("/console/search")
    String search(FormParameters form, Model model) {
        String query = form.getOptionalText("q");
        if (query == null) {
            return "redirect:/console";
        }
        var filter = new ProductQueryService.Filter(null, null, query, null, null);
        var productMatches = products.listProducts(filter, false, null, FIRST_MATCHES);
        List<OrderView> numberMatches = orders.findByNumber(query);
        model.addAttribute("query", query)
                .addAttribute("products", productMatches)
                .addAttribute(
                        "productCount",
                        MatchCount.of(productMatches, maxCount -> products.countProducts(filter, maxCount)))
                .addAttribute(
                        "orderMatches",
                        Stream.of(
                                        new OrderMatches(
                                                "Orders with this number",
                                                null,
                                                new CursorPage<>(numberMatches, null),
                                                new MatchCount(numberMatches.size(), true)),
                                        findOrders(
                                                "Orders with this reference",
                                                "reference",
                                                new OrderQueryService.Filter(
                                                        null, null, null, query, null, null, null, null)),
                                        findOrders(
                                                "Orders with this payment",
                                                "paymentReference",
                                                new OrderQueryService.Filter(
                                                        null, null, null, null, query, null, null, null)),
                                        findOrders(
                                                "Orders of this customer",
                                                "customerId",
                                                OrderQueryService.Filter.ofCustomer(query, null)))
                                .filter(matches -> !matches.page().items().isEmpty())
                                .toList());
        return "search";
    }

    private OrderMatches findOrders(String title, String filterName, OrderQueryService.Filter filter) {
        CursorPage<OrderView> page = orders.listOrders(filter, FIRST_MATCHES);
        return new OrderMatches(
                title, filterName, page, MatchCount.of(page, maxCount -> orders.countOrders(filter, maxCount)));
    }
}
