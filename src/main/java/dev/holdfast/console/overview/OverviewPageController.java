package dev.holdfast.console.overview;

import dev.holdfast.console.web.TimeSeriesPoint;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.order.payment.RefundService;
import dev.holdfast.order.report.OrderRateService;
import dev.holdfast.platform.OperationName;
import dev.holdfast.product.ProductQueryService;
import dev.holdfast.reconciliation.ReconciliationRunRepository;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
@OperationName("OverviewPage")
class OverviewPageController {
    private static final int MAX_LOW_STOCK_PRODUCTS = 8;

    private final OrderRateService orders;
    private final StockQueryService levels;
    private final ProductQueryService productQueries;
    private final RefundService refunds;
    private final ReconciliationRunRepository reconciliations;
    private final TaskCounter tasks;

    OverviewPageController(
            OrderRateService orders,
            StockQueryService levels,
            ProductQueryService productQueries,
            RefundService refunds,
            ReconciliationRunRepository reconciliations,
            TaskCounter tasks) {
        this.tasks = tasks;
        this.orders = orders;
        this.levels = levels;
        this.productQueries = productQueries;
        this.refunds = refunds;
        this.reconciliations = reconciliations;
    }

    @GetMapping("/console")
    String show(Model model) {
        StockQueryService.StockSummary stock = levels.getSummary(MAX_LOW_STOCK_PRODUCTS);
        model.addAttribute("ordersAMinute", orders.countInLastMinute())
                .addAttribute(
                        "minutes",
                        orders.countPerMinute().stream()
                                .map(minute -> TimeSeriesPoint.of(minute.start(), minute.orders()))
                                .toList())
                .addAttribute("tasks", tasks.countTasks())
                .addAttribute("setup", tasks.findSetupProgress())
                .addAttribute("stock", stock)
                .addAttribute("low", productQueries.getProductsInOrder(stock.firstLow()))
                .addAttribute("refunds", refunds.getDueSummary())
                .addAttribute("run", reconciliations.findLatestRun().orElse(null));
        return "overview";
    }
}
