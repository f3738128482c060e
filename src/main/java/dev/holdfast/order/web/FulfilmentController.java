package dev.holdfast.order.web;

import static java.util.Objects.requireNonNull;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.order.FulfilmentService;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.request.CreateShipmentRequest;
import dev.holdfast.order.request.ExchangeRequest;
import dev.holdfast.order.request.ItemReversalRequest;
import dev.holdfast.order.request.ReallocationRequest;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/orders/{id}", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Orders")
class FulfilmentController {
    record ShipOrderRequest(@Nullable String location) {
        ShipOrderRequest {
            RequestValidation.requireOptionalText("location", location, RequestLimits.MAX_LOCATION_CHARS);
        }
    }

    private final FulfilmentService fulfilment;

    FulfilmentController(FulfilmentService fulfilment) {
        this.fulfilment = fulfilment;
    }

    @PostMapping("/ship")
    OrderView shipOrder(
            @PathVariable UUID id,
            @RequestBody(required = false) @Nullable ShipOrderRequest request,
            @AuthenticationPrincipal Caller caller) {
        return fulfilment.shipOrder(id, request == null ? null : request.location(), caller);
    }

    @PostMapping("/shipments")
    @ResponseStatus(HttpStatus.CREATED)
    OrderView createShipment(
            @PathVariable UUID id,
            @RequestBody CreateShipmentRequest request,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return fulfilment.createShipment(id, request, key, caller);
    }

    @PostMapping("/reallocations")
    @ResponseStatus(HttpStatus.CREATED)
    OrderView reallocateItems(
            @PathVariable UUID id,
            @RequestBody ReallocationRequest request,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return fulfilment.reallocateItems(id, request, key, caller);
    }

    @PostMapping("/exchanges")
    @ResponseStatus(HttpStatus.CREATED)
    OrderView exchangeItems(
            @PathVariable UUID id,
            @RequestBody ExchangeRequest request,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return fulfilment.exchangeItems(id, request, key, caller);
    }

    @PostMapping("/removals")
    @ApiResponse(
            responseCode = "200",
            description = "With dryRun",
            content = @Content(schema = @Schema(implementation = FulfilmentService.RefundPreview.class)))
    @ApiResponse(
            responseCode = "201",
            description = "Created",
            content = @Content(schema = @Schema(implementation = OrderView.class)))
    ResponseEntity<Record> removeUnits(
            @PathVariable UUID id,
            @RequestBody ItemReversalRequest request,
            @RequestParam(defaultValue = "false") boolean dryRun,
            @RequestHeader(IdempotencyKey.HEADER) @Nullable String key,
            @AuthenticationPrincipal Caller caller) {
        return dryRun
                ? ResponseEntity.ok(fulfilment.previewRemoval(id, request))
                : ResponseEntity.status(HttpStatus.CREATED)
                        .body(fulfilment.removeItems(id, request, requireKey(key), caller));
    }

    @PostMapping("/returns")
    @ApiResponse(
            responseCode = "200",
            description = "With dryRun",
            content = @Content(schema = @Schema(implementation = FulfilmentService.RefundPreview.class)))
    @ApiResponse(
            responseCode = "201",
            description = "Created",
            content = @Content(schema = @Schema(implementation = OrderView.class)))
    ResponseEntity<Record> returnUnits(
            @PathVariable UUID id,
            @RequestBody ItemReversalRequest request,
            @RequestParam(defaultValue = "false") boolean dryRun,
            @RequestHeader(IdempotencyKey.HEADER) @Nullable String key,
            @AuthenticationPrincipal Caller caller) {
        return dryRun
                ? ResponseEntity.ok(fulfilment.previewReturn(id, request))
                : ResponseEntity.status(HttpStatus.CREATED)
                        .body(fulfilment.returnItems(id, request, requireKey(key), caller));
    }

    /** Only a dry run may omit it. */
    private static String requireKey(@Nullable String key) {
        RequestValidation.requirePresent(IdempotencyKey.HEADER, key);
        return requireNonNull(key);
    }
}
