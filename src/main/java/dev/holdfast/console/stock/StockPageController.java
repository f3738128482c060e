package dev.holdfast.console.stock;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.holdfast.audit.ResourceType;
import dev.holdfast.console.access.AuditHistoryLoader;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.inventory.StockMovementRequest;
import dev.holdfast.inventory.StockMovementService;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.StockView;
import dev.holdfast.inventory.location.Location;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.LedgerRepository;
import dev.holdfast.order.OrderStatus;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.order.report.OpenOrderRepository;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.product.ProductQueryService;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** A product's page: stock by location, ledger entries and stock movement forms. */
@Controller
@RequestMapping("/console/products/{id}")
@OperationName("StockPage")
class StockPageController {
    private static final CursorPageRequest OPEN_ORDER_PAGE = new CursorPageRequest(10L, null);

    private final ProductQueryService productQueries;
    private final StockQueryService levels;
    private final LocationService locations;
    private final LedgerRepository ledger;
    private final OrderQueryService orders;
    private final StockMovementService movements;
    private final Clock clock;
    private final AuditHistoryLoader history;
    private final OpenOrderRepository openOrders;

    StockPageController(
            ProductQueryService productQueries,
            StockQueryService levels,
            LocationService locations,
            LedgerRepository ledger,
            OrderQueryService orders,
            StockMovementService movements,
            Clock clock,
            AuditHistoryLoader history,
            OpenOrderRepository openOrders) {
        this.openOrders = openOrders;
        this.history = history;
        this.productQueries = productQueries;
        this.levels = levels;
        this.locations = locations;
        this.ledger = ledger;
        this.orders = orders;
        this.movements = movements;
        this.clock = clock;
    }

    @GetMapping
    String show(@PathVariable long id, @RequestParam @Nullable String cursor, Model model) {
        StockView stock = levels.getStock(id);
        model.addAttribute("product", productQueries.getProduct(id))
                .addAttribute("stock", stock)
                .addAttribute("shortfalls", Shortfall.listAll(stock, openOrders))
                .addAttribute(
                        "locations",
                        locations.listLocations().stream()
                                .collect(toMap(Location::code, location -> location, (a, b) -> a, LinkedHashMap::new)))
                .addAttribute(
                        "story",
                        StockHistoryChart.of(
                                stock, ledger.listNewestEntries(id, StockHistoryChart.ENTRY_PAGE), clock.instant()))
                .addAttribute("entries", ledger.listNewestEntries(id, new CursorPageRequest(20L, cursor)))
                .addAttribute("unpaid", listOpenOrders(id, OrderStatus.PENDING_PAYMENT, stock.reserved()))
                .addAttribute("paid", listOpenOrders(id, OrderStatus.PAID, stock.committed()));
        history.addHistory(model, ResourceType.PRODUCT, id);
        return "product";
    }

    @PostMapping("/receipts")
    FormSuccessResponse receive(@PathVariable long id, FormParameters form) {
        var receipt = new StockMovementRequest.Receipt(
                id,
                null,
                form.getNumber("quantity"),
                form.getOptionalText("location"),
                form.getOptionalText("note"),
                null,
                form.getOptionalMoney("unitCost"));
        return createSuccessResponse(
                "The delivery is received.",
                movements.receiveStock(receipt, form.getIdempotencyKey(), form.getActor()));
    }

    @PostMapping("/adjustments")
    FormSuccessResponse adjust(@PathVariable long id, FormParameters form) {
        var adjustment = new StockMovementRequest.Adjustment(
                id, null, form.getNumber("quantity"), form.getOptionalText("location"), form.getText("note"));
        return createSuccessResponse(
                "The stock is adjusted.", movements.adjustStock(adjustment, form.getIdempotencyKey(), form.getActor()));
    }

    /** {@code expectedOnHand} is the quantity that the page displayed, or 0 for an unlisted location. */
    @PostMapping("/counts")
    FormSuccessResponse count(@PathVariable long id, FormParameters form) {
        String location = form.getText("location");
        Instant countedAt = form.getOptionalTime("countedAt");
        Long expectedOnHand =
                countedAt != null ? null : requireNonNullElse(form.getOptionalNumber("shown:" + location), 0L);
        var count = new StockMovementRequest.Count(
                id, null, form.getNumber("onHand"), expectedOnHand, location, form.getOptionalText("note"), countedAt);
        return createSuccessResponse(
                "The count is recorded.", movements.countStock(count, form.getIdempotencyKey(), form.getActor()));
    }

    @PostMapping("/safety-stock")
    FormSuccessResponse setSafetyStock(@PathVariable long id, FormParameters form) {
        return createSuccessResponse(
                "The safety stock is saved.",
                movements.setSafetyStock(
                        id, locations.getLocation(form.getText("location")).code(), form.getNumber("safetyStock")));
    }

    @PostMapping("/transfers")
    FormSuccessResponse transfer(@PathVariable long id, FormParameters form) {
        var transfer = new StockMovementRequest.Transfer(
                id,
                null,
                form.getNumber("quantity"),
                form.getText("from"),
                form.getText("to"),
                form.getOptionalText("note"));
        return createSuccessResponse(
                "The units are transferred.",
                movements.transferStock(transfer, form.getIdempotencyKey(), form.getActor()));
    }

    private CursorPage<OrderView> listOpenOrders(long productId, OrderStatus status, long allocatedQuantity) {
        return allocatedQuantity == 0
                ? new CursorPage<>(List.of(), null)
                : orders.listOrders(
                        new OrderQueryService.Filter(status, null, productId, null, null, null, null, null),
                        OPEN_ORDER_PAGE);
    }

    /** Redirects to the first ledger page, which has the new entry. */
    private static FormSuccessResponse createSuccessResponse(String notice, StockView stock) {
        return new FormSuccessResponse(notice, "/products/" + stock.productId());
    }
}
