package dev.holdfast.order.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.order.OrderView;
import dev.holdfast.order.payment.Refund;
import dev.holdfast.order.payment.RefundService;
import dev.holdfast.order.request.CreateRefundRequest;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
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
@RequestMapping(path = "/api/v1/admin", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Refunds")
class RefundController {
    record CompleteRefundRequest(@Nullable String reference) {}

    record RefundNoteRequest(String note) {}

    private final RefundService refunds;

    RefundController(RefundService refunds) {
        this.refunds = refunds;
    }

    @GetMapping("/refunds")
    CursorPage<Refund> listRefunds(
            @ParameterObject RefundService.Filter filter, @ParameterObject CursorPageRequest paging) {
        return refunds.listRefunds(filter, paging);
    }

    @PostMapping("/orders/{id}/refunds")
    @ResponseStatus(HttpStatus.CREATED)
    OrderView createRefund(
            @PathVariable UUID id,
            @RequestBody CreateRefundRequest request,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return refunds.createRefund(id, request, key, caller);
    }

    @PostMapping("/refunds/{id}/done")
    Refund markRefundDone(
            @PathVariable UUID id,
            @RequestBody(required = false) @Nullable CompleteRefundRequest request,
            @AuthenticationPrincipal Caller caller) {
        return refunds.markDone(id, request == null ? null : request.reference(), caller);
    }

    @PostMapping("/refunds/{id}/void")
    Refund voidRefund(
            @PathVariable UUID id, @RequestBody RefundNoteRequest request, @AuthenticationPrincipal Caller caller) {
        return refunds.voidRefund(id, request.note(), caller);
    }

    @PostMapping("/refunds/{id}/reopen")
    Refund reopenRefund(
            @PathVariable UUID id, @RequestBody RefundNoteRequest request, @AuthenticationPrincipal Caller caller) {
        return refunds.reopenRefund(id, request.note(), caller);
    }
}
