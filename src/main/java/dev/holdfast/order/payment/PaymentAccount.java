package dev.holdfast.order.payment;

import dev.holdfast.order.request.PaymentNotification;
import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The payments and refunds of one order. The refunds of a payment never add up to more than its amount. */
public final class PaymentAccount {
    private final UUID orderId;
    private final String currency;

    /** Both oldest first. */
    private final List<Payment> payments = new ArrayList<>(0);

    private final List<Refund> refunds = new ArrayList<>(0);

    private final List<Refund> changedRefunds = new ArrayList<>(0);
    private int storedPaymentCount;

    public PaymentAccount(UUID orderId, String currency) {
        this.orderId = orderId;
        this.currency = currency;
    }

    void restorePayment(Payment payment) {
        payments.add(payment);
        storedPaymentCount++;
    }

    void restoreRefund(Refund refund) {
        refunds.add(refund);
    }

    /** Whether this notification has been applied before. */
    public boolean hasPayment(PaymentNotification notification) {
        Optional<Payment> earlier = payments.stream()
                .filter(payment -> payment.reference().equals(notification.reference()))
                .findAny();
        earlier.ifPresent(payment -> notification.requireSameAmount(payment.amount()));
        return earlier.isPresent();
    }

    /** The refund for an earlier copy of this notification, if that could not be applied. */
    public Optional<Refund> findRejection(PaymentNotification notification) {
        Optional<Refund> earlier = refunds.stream()
                .filter(refund -> refund.reason().isRejection()
                        && refund.paymentReference().equals(notification.reference()))
                .findAny();
        earlier.ifPresent(refund -> notification.requireSameAmount(refund.amount()));
        return earlier;
    }

    public void addPayment(Payment payment) {
        payments.add(payment);
    }

    public Refund rejectPayment(PaymentNotification notification, Refund.Reason reason, Instant now) {
        return addRefund(notification.reference(), notification.amount(), reason, null, now);
    }

    /**
     * Creates one refund for each payment that {@code amount} spans, newest payment first.
     *
     * @param paymentReference the only payment to take it from, or null
     */
    public List<Refund> refund(
            long amount, Refund.Reason reason, @Nullable String paymentReference, @Nullable String note, Instant now) {
        requireRefundable(amount, paymentReference);
        List<Refund> created = new ArrayList<>();
        long remaining = amount;
        for (Payment payment : selectPayments(paymentReference).reversed()) {
            long part = Math.min(remaining, getRefundable(payment));
            if (part > 0) {
                created.add(addRefund(payment.reference(), part, reason, note, now));
                remaining -= part;
            }
        }
        return created;
    }

    public void requireRefundable(long amount, @Nullable String paymentReference) {
        long refundable = selectPayments(paymentReference).stream()
                .mapToLong(this::getRefundable)
                .sum();
        if (amount > refundable) {
            throw ErrorCode.MORE_THAN_ORDERED.createException(
                    "The refund is %d, but only %d of the payment is refundable.".formatted(amount, refundable),
                    "refundable",
                    refundable);
        }
    }

    /** Returns the changed refund, or nothing if it already had that status. */
    public Optional<Refund> changeRefundStatus(
            UUID refundId, Refund.Status target, @Nullable String payoutReference, @Nullable String note, Instant now) {
        Refund current = getRefund(refundId);
        Refund changed = current.changeStatus(target, payoutReference, note, now);
        if (changed.equals(current)) {
            return Optional.empty();
        }
        refunds.set(refunds.indexOf(current), changed);
        changedRefunds.remove(current);
        changedRefunds.add(changed);
        return Optional.of(changed);
    }

    public Refund getRefund(UUID id) {
        return refunds.stream()
                .filter(refund -> refund.id().equals(id))
                .findAny()
                .orElseThrow(() -> ApiException.notFound("refund", id));
    }

    public long countRefunds(Refund.Reason reason) {
        return refunds.stream().filter(refund -> refund.reason() == reason).count();
    }

    public long getAmountPaid() {
        long amount = 0;
        for (Payment payment : payments) {
            amount += payment.amount();
        }
        return amount;
    }

    /** Due or done, and without the refunds of payments that were never applied. */
    public long getAmountRefunded() {
        return refunds.isEmpty()
                ? 0
                : streamEffectiveRefunds().mapToLong(Refund::amount).sum();
    }

    public long getRefundable() {
        return getAmountPaid() - getAmountRefunded();
    }

    public List<Payment> getPayments() {
        return payments;
    }

    public List<Refund> getRefunds() {
        return refunds;
    }

    UUID getOrderId() {
        return orderId;
    }

    String getCurrency() {
        return currency;
    }

    int getStoredPaymentCount() {
        return storedPaymentCount;
    }

    List<Refund> getChangedRefunds() {
        return changedRefunds;
    }

    private List<Payment> selectPayments(@Nullable String reference) {
        List<Payment> selected = payments.stream()
                .filter(payment -> reference == null || payment.reference().equals(reference))
                .toList();
        if (reference != null && selected.isEmpty()) {
            throw ApiException.invalid("paymentReference", "must be the reference of one of this order's payments");
        }
        return selected;
    }

    private long getRefundable(Payment payment) {
        return payment.amount()
                - streamEffectiveRefunds()
                        .filter(refund -> refund.paymentReference().equals(payment.reference()))
                        .mapToLong(Refund::amount)
                        .sum();
    }

    private Stream<Refund> streamEffectiveRefunds() {
        return refunds.stream()
                .filter(refund -> refund.status() != Refund.Status.VOID
                        && !refund.reason().isRejection());
    }

    /** A chargeback is done from the start, because the bank has already taken the money. */
    private Refund addRefund(
            String paymentReference, long amount, Refund.Reason reason, @Nullable String note, Instant now) {
        boolean isDone = reason == Refund.Reason.CHARGEBACK;
        Refund refund = new Refund(
                UuidV7Generator.generateId(now),
                orderId,
                paymentReference,
                amount,
                currency,
                reason,
                isDone ? Refund.Status.DONE : Refund.Status.DUE,
                now,
                isDone ? now : null,
                null,
                note);
        refunds.add(refund);
        changedRefunds.add(refund);
        return refund;
    }
}
