package dev.holdfast.product.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.holdfast.inventory.StockMovementRequest;
import dev.holdfast.inventory.StockMovementService;
import dev.holdfast.inventory.StockView;
import dev.holdfast.order.report.OpenOrderRepository;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A count is the only stock movement whose response includes orders. */
@RestController
@RequestMapping(path = "/api/v1/admin/stock/counts", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Stock")
@OperationName("CountController")
class StockCountController {
    record StockCountResponse(
            @JsonUnwrapped StockView stock, List<OpenOrderRepository.ShortfallAffectedOrder> ordersAtRisk) {}

    private final StockMovementService movements;
    private final OpenOrderRepository orders;

    StockCountController(StockMovementService movements, OpenOrderRepository orders) {
        this.movements = movements;
        this.orders = orders;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    StockCountResponse countStock(
            @RequestBody StockMovementRequest.Count count,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        StockView stock = movements.countStock(count, key, caller.actor());
        return new StockCountResponse(
                stock,
                stock.locations().stream()
                        .filter(level -> level.shortfall() > 0)
                        .flatMap(
                                level -> orders
                                        .findNewestCoveringShortfall(
                                                stock.productId(), level.location(), level.shortfall())
                                        .stream())
                        .toList());
    }
}
