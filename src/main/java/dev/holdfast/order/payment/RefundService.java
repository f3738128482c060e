package dev.holdfast.order.payment;

import dev.holdfast.order.OrderView;
import dev.holdfast.order.batch.OrderBatchProcessor;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.request.CreateRefundRequest;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Instant;
import java.util.SortedMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Lists refunds, and changes them through their orders. */
@Service
public class RefundService {
    public record Filter(
            Refund.@Nullable Status status,
            @Nullable UUID orderId,
            @Nullable Instant from,
            @Nullable Instant to) {}

    /** {@code amounts} is by currency code, because different currencies are never summed. */
    public record DueRefundSummary(long count, SortedMap<String, Long> amounts) {}

    private final RefundRepository refunds;
    private final OrderBatchProcessor processor;

    RefundService(RefundRepository refunds, OrderBatchProcessor processor) {
        this.refunds = refunds;
        this.processor = processor;
    }

    /** Oldest first. */
    public CursorPage<Refund> listRefunds(Filter filter, CursorPageRequest paging) {
        return paging.toPage(
                refunds.findAll(filter, paging.parseCursor(UUID::fromString), paging.getFetchSize()), Refund::id);
    }

    public DueRefundSummary getDueSummary() {
        return new DueRefundSummary(refunds.countDue(), refunds.sumDueAmounts());
    }

    public OrderView createRefund(UUID orderId, CreateRefundRequest request, String idempotencyKey, Caller caller) {
        var key = IdempotencyKey.ofAdmin(idempotencyKey, "refund " + orderId, request);
        return processor.execute(new OrderCommand.CreateRefund(orderId, request, key, caller.actor()));
    }

    public Refund markDone(UUID id, @Nullable String reference, Caller caller) {
        RequestValidation.requireOptionalText("reference", reference, RequestLimits.MAX_REFERENCE_CHARS);
        return changeStatus(id, Refund.Status.DONE, reference, null, caller);
    }

    /** Its amount can then be refunded again. */
    public Refund voidRefund(UUID id, String note, Caller caller) {
        RequestValidation.requireText("note", note, RequestLimits.MAX_NOTE_CHARS);
        return changeStatus(id, Refund.Status.VOID, null, note, caller);
    }

    public Refund reopenRefund(UUID id, String note, Caller caller) {
        RequestValidation.requireText("note", note, RequestLimits.MAX_NOTE_CHARS);
        return changeStatus(id, Refund.Status.DUE, null, note, caller);
    }

    private Refund changeStatus(
            UUID id, Refund.Status target, @Nullable String reference, @Nullable String note, Caller caller) {
        processor.execute(new OrderCommand.ChangeRefundStatus(
                getRefund(id).orderId(), id, target, reference, note, caller.actor()));
        return getRefund(id);
    }

    private Refund getRefund(UUID id) {
        return refunds.findById(id).orElseThrow(() -> ApiException.notFound("refund", id));
    }
}
