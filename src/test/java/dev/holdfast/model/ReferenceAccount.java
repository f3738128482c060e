package dev.holdfast.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The money of a {@link ReferenceOrder}. */
final class ReferenceAccount {
    final List<ShopStateSnapshot.Payment> payments = new ArrayList<>();
    final List<ShopStateSnapshot.Refund> refunds = new ArrayList<>();

    /** What the shop keeps of each payment, by reference. */
    private final Map<String, Long> balances = new LinkedHashMap<>();

    private String oldestPayoutReference;

    void addPayment(String reference, long amount) {
        payments.add(new ShopStateSnapshot.Payment(reference, amount));
        balances.put(reference, amount);
    }

    boolean hasPayment(String reference) {
        return balances.containsKey(reference);
    }

    long getKept() {
        return balances.values().stream().mapToLong(Long::longValue).sum();
    }

    void addRefunds(long amount, String reason) {
        long remaining = amount;
        for (ShopStateSnapshot.Payment payment : payments.reversed()) {
            long part = Math.min(remaining, balances.get(payment.reference()));
            if (part > 0) {
                refunds.add(new ShopStateSnapshot.Refund(
                        payment.reference(), part, reason, reason.equals("CHARGEBACK") ? "DONE" : "DUE"));
                balances.merge(payment.reference(), -part, Long::sum);
                remaining -= part;
            }
        }
    }

    String changeOldestRefund(String transition, String payoutReference) {
        if (refunds.isEmpty()) {
            return "404 NOT_FOUND";
        }
        ShopStateSnapshot.Refund refund = refunds.getFirst();
        return switch (refund.status() + " " + transition) {
            case "DUE reopen", "VOID void" -> "200";
            case "VOID done", "VOID reopen" -> "409 WRONG_REFUND_STATE";
            case "DONE void" -> "409 REFUND_ALREADY_DONE";
            case "DONE done" -> payoutReference.equals(oldestPayoutReference) ? "200" : "409 REFUND_ALREADY_DONE";
            case "DONE reopen" -> setOldestStatus("DUE");
            case "DUE done" -> {
                oldestPayoutReference = payoutReference;
                yield setOldestStatus("DONE");
            }
            default -> {
                balances.computeIfPresent(refund.paymentReference(), (_, balance) -> balance + refund.amount());
                yield setOldestStatus("VOID");
            }
        };
    }

    private String setOldestStatus(String status) {
        ShopStateSnapshot.Refund refund = refunds.getFirst();
        refunds.set(
                0, new ShopStateSnapshot.Refund(refund.paymentReference(), refund.amount(), refund.reason(), status));
        return "200";
    }
}
