package dev.holdfast.inventory.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.inventory.StockMovementRequest;
import dev.holdfast.inventory.StockMovementService;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.StockView;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.LedgerEntryView;
import dev.holdfast.ledger.LedgerRepository;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Stock")
class StockController {
    record SetSafetyStockRequest(long safetyStock) {}

    private final StockQueryService levels;
    private final StockMovementService movements;
    private final LocationService locations;
    private final LedgerRepository ledger;

    StockController(
            StockQueryService levels,
            StockMovementService movements,
            LocationService locations,
            LedgerRepository ledger) {
        this.levels = levels;
        this.movements = movements;
        this.locations = locations;
        this.ledger = ledger;
    }

    @GetMapping("/stock/{productId}")
    StockView getStock(@PathVariable long productId) {
        return levels.getStock(productId);
    }

    @GetMapping("/stock")
    CursorPage<StockView> listStock(
            @RequestParam @Nullable String sku,
            @RequestParam @Nullable String location,
            @RequestParam @Nullable Boolean low,
            @ParameterObject CursorPageRequest paging) {
        return levels.listStock(sku, location, low, paging);
    }

    @PutMapping("/stock/{productId}/locations/{code}")
    StockView setSafetyStock(
            @PathVariable long productId, @PathVariable String code, @RequestBody SetSafetyStockRequest request) {
        return movements.setSafetyStock(productId, locations.getLocation(code).code(), request.safetyStock());
    }

    @PostMapping("/stock/receipts")
    @ResponseStatus(HttpStatus.CREATED)
    StockView receiveStock(
            @RequestBody StockMovementRequest.Receipt receipt,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return movements.receiveStock(receipt, key, caller.actor());
    }

    @PostMapping("/stock/adjustments")
    @ResponseStatus(HttpStatus.CREATED)
    StockView adjustStock(
            @RequestBody StockMovementRequest.Adjustment adjustment,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return movements.adjustStock(adjustment, key, caller.actor());
    }

    @PostMapping("/stock/transfers")
    @ResponseStatus(HttpStatus.CREATED)
    StockView transferStock(
            @RequestBody StockMovementRequest.Transfer transfer,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return movements.transferStock(transfer, key, caller.actor());
    }

    @GetMapping("/ledger")
    CursorPage<LedgerEntryView> listLedger(
            @ParameterObject LedgerRepository.Filter filter, @ParameterObject CursorPageRequest paging) {
        String location = locations.resolveCode(filter.location());
        return ledger.listEntries(
                new LedgerRepository.Filter(filter.productId(), filter.orderId(), location, filter.from(), filter.to()),
                paging);
    }
}
