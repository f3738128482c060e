package dev.holdfast.inventory.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.inventory.incoming.CreateIncomingStockRequest;
import dev.holdfast.inventory.incoming.IncomingStock;
import dev.holdfast.inventory.incoming.IncomingStockService;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/incoming-stock", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Stock")
class IncomingStockController {
    record CloseIncomingStockRequest(String note) {}

    private final IncomingStockService incoming;

    IncomingStockController(IncomingStockService incoming) {
        this.incoming = incoming;
    }

    @GetMapping
    CursorPage<IncomingStock> listIncomingStock(
            @ParameterObject IncomingStockService.Filter filter, @ParameterObject CursorPageRequest paging) {
        return incoming.listIncomingStock(filter, paging);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    IncomingStock createIncomingStock(
            @RequestBody CreateIncomingStockRequest request,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return incoming.createIncomingStock(request, key, caller.actor());
    }

    @PostMapping("/{id}/close")
    IncomingStock closeIncomingStock(@PathVariable UUID id, @RequestBody CloseIncomingStockRequest request) {
        return incoming.closeIncomingStock(id, request.note());
    }
}
