package dev.holdfast.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.holdfast.model.ReferenceLine.State;
import dev.holdfast.model.ReferenceLine.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The life cycle of one order in the {@link ReferenceModel}. */
final class ReferenceOrder {
    private enum Status {
        PENDING_PAYMENT,
        PAID,
        SHIPPED,
        CANCELLED
    }

    static final String WRONG_STATE = "409 WRONG_ORDER_STATE";
    private static final String TOO_MANY = "409 MORE_THAN_ORDERED";

    final Action.Place request;
    private final ReferenceModel model;
    private final List<ReferenceLine> lines;
    private final long total;

    /** What is refunded with the last unit. */
    private final long shippingValue;

    private final ReferenceAccount account = new ReferenceAccount();
    private final List<ShopStateSnapshot.Shipment> shipments = new ArrayList<>();
    private final Map<String, Long> amountsByReference = new HashMap<>();
    private Status status = Status.PENDING_PAYMENT;
    private String cancelReason;
    private String paidWith;
    private String note;
    private int hoursLeft;

    ReferenceOrder(ReferenceModel model, Action.Place request, Collection<ReferenceLine> orderedLines, long total) {
        this.model = model;
        this.request = request;
        this.lines = new ArrayList<>(orderedLines);
        this.total = total;
        this.hoursLeft = request.holdHours();
        this.shippingValue = Math.min(request.shipping(), total);
        boolean areAllFree = lines.stream().allMatch(line -> line.total == 0);
        Iterator<Long> values = ReferenceLine.splitAmount(
                        total - shippingValue,
                        lines.stream()
                                .map(line -> areAllFree ? line.listUnits().size() : line.total)
                                .toList())
                .iterator();
        lines.forEach(line -> line.assignValue(values.next()));
    }

    String pay(Action.Pay notification) {
        if (!notification.succeeded()) {
            return "200";
        }
        String reference = notification.reference();
        long amount = notification.calculateAmount(total);
        if (!amountsByReference.containsKey(reference)) {
            if (model.isReferenceInUse(reference)) {
                return "409 PAYMENT_REFERENCE_IN_USE";
            }
            amountsByReference.put(reference, amount);
            applyPayment(reference, amount, notification.partial());
        } else if (amountsByReference.get(reference) != amount) {
            return ReferenceModel.KEY_REUSED;
        }
        return account.hasPayment(reference) ? "200" : "409 PAYMENT_NOT_APPLIED";
    }

    private void applyPayment(String reference, long amount, boolean isPartial) {
        long due = total - account.getKept();
        if (status == Status.PENDING_PAYMENT && (amount == due || (isPartial && amount < due))) {
            account.addPayment(reference, amount);
            if (amount == due) {
                status = Status.PAID;
                paidWith = reference;
                postEntries("SALE", -1, listUnits(State.UNSHIPPED));
                updateStatus();
            }
            return;
        }
        String reason = switch (status) {
            case PENDING_PAYMENT -> "WRONG_AMOUNT";
            case PAID, SHIPPED -> "ALREADY_PAID";
            case CANCELLED -> "PAID_AFTER_CANCELLATION";
        };
        account.refunds.add(new ShopStateSnapshot.Refund(reference, amount, reason, "DUE"));
    }

    String cancel(Action.Cancel cancellation) {
        if (status == Status.CANCELLED) {
            boolean wasNotRefunded = account.getKept() > 0
                    && account.refunds.stream()
                            .noneMatch(refund -> refund.reason().equals("CANCELLATION"));
            return Objects.equals(cancellation.refund(), true) && wasNotRefunded ? WRONG_STATE : "200";
        }
        if (hasShippedUnits() || (status == Status.PAID && cancellation.refund() == null)) {
            return WRONG_STATE;
        }
        if (status == Status.PAID && cancellation.restock()) {
            postEntries("CANCELLATION", 1, listUnits(State.UNSHIPPED));
        }
        if (status == Status.PENDING_PAYMENT || cancellation.refund()) {
            account.addRefunds(account.getKept(), "CANCELLATION");
        }
        markCancelled("REQUESTED");
        return "200";
    }

    String hold(int hours) {
        if (status != Status.PENDING_PAYMENT) {
            return WRONG_STATE;
        }
        hoursLeft = hours;
        return "200";
    }

    void advanceOneHour() {
        hoursLeft--;
        if (status == Status.PENDING_PAYMENT && hoursLeft == 0) {
            account.addRefunds(account.getKept(), "CANCELLATION");
            markCancelled("PAYMENT_TIMEOUT");
        }
    }

    String shipAll() {
        if (!isPaid()) {
            return WRONG_STATE;
        }
        shipUnits(listUnits(State.UNSHIPPED).stream()
                .filter(unit -> !unit.location.equals(ShopStateSnapshot.BACKORDERED)
                        && unit.line.product != ShopStateSnapshot.COUPON)
                .toList());
        return "200";
    }

    String ship(OrderAction.CreateShipment action) {
        if (!isPaid()) {
            return WRONG_STATE;
        }
        if (listUnits(State.values()).stream().noneMatch(unit -> unit.location.equals(action.location()))) {
            return "400 INVALID_REQUEST";
        }
        List<Unit> units = selectUnits(State.UNSHIPPED, action.product(), action.quantity(), action.location());
        if (units.size() < action.quantity() || action.product() == ShopStateSnapshot.COUPON) {
            return TOO_MANY;
        }
        shipUnits(units);
        return "201";
    }

    String reallocate(OrderAction.Reallocate action) {
        String target = ReferenceModel.getOtherLocation(action.from());
        List<Unit> units = selectUnits(State.UNSHIPPED, action.product(), action.quantity(), action.from());
        if (status == Status.CANCELLED || units.size() < action.quantity()) {
            return status == Status.CANCELLED ? WRONG_STATE : TOO_MANY;
        }
        if (ShopStateSnapshot.getComponents(action.product()).entrySet().stream()
                .anyMatch(component ->
                        model.getAvailable(component.getKey(), target) < component.getValue() * action.quantity())) {
            return ReferenceModel.OUT_OF_STOCK;
        }
        List<Unit> moved =
                units.stream().map(unit -> unit.line.moveUnit(unit, target)).toList();
        if (isPaid()) {
            postEntries("CANCELLATION", 1, units);
            postEntries("SALE", -1, moved);
        }
        return "201";
    }

    String reverse(OrderAction.Reverse action) {
        if (!isPaid()) {
            return WRONG_STATE;
        }
        List<Unit> units = selectUnits(
                action.shipped() ? State.SHIPPED : State.UNSHIPPED, action.product(), action.quantity(), null);
        if (units.size() < action.quantity() || requireNonNullElse(action.refundAmount(), 0L) > account.getKept()) {
            return TOO_MANY;
        }
        long value = reverseUnits(units, action.restock())
                + (listUnits(State.UNSHIPPED, State.SHIPPED).isEmpty() ? shippingValue : 0);
        account.addRefunds(requireNonNullElse(action.refundAmount(), value), action.shipped() ? "RETURN" : "REMOVAL");
        updateStatus();
        return "201";
    }

    String exchange(OrderAction.Exchange action) {
        var units = new ArrayList<>(selectUnits(State.UNSHIPPED, action.product(), action.quantity(), null));
        units.addAll(selectUnits(State.SHIPPED, action.product(), action.quantity() - units.size(), null));
        if (!isPaid() || units.size() < action.quantity()) {
            return isPaid() ? TOO_MANY : WRONG_STATE;
        }
        if (!model.isOnSale(action.replacement())) {
            return ReferenceModel.NOT_ON_SALE;
        }
        var replacement = new ReferenceLine(action.replacement(), 0);
        if (!model.allocateUnits(List.of(replacement), Map.of(action.replacement(), action.quantity()), false)) {
            return ReferenceModel.OUT_OF_STOCK;
        }
        replacement.assignValue(reverseUnits(units, action.restock()));
        units.forEach(unit -> unit.line.exchangedCount++);
        lines.add(replacement);
        postEntries("SALE", -1, replacement.listUnits());
        status = Status.PAID;
        updateStatus();
        return "201";
    }

    void fillBackorders() {
        for (String location : status == Status.CANCELLED ? List.<String>of() : ShopStateSnapshot.LOCATIONS) {
            List<Unit> filled = selectUnits(
                            State.UNSHIPPED,
                            ShopStateSnapshot.BACKORDERABLE,
                            model.getSellable(ShopStateSnapshot.BACKORDERABLE, location),
                            ShopStateSnapshot.BACKORDERED)
                    .stream()
                    .map(unit -> unit.line.moveUnit(unit, location))
                    .toList();
            postEntries("SALE", -1, isPaid() ? filled : List.of());
        }
    }

    String createRefund(OrderAction.CreateRefund action) {
        if (status == Status.PENDING_PAYMENT || action.amount() > account.getKept()) {
            return status == Status.PENDING_PAYMENT ? WRONG_STATE : TOO_MANY;
        }
        account.addRefunds(action.amount(), action.reason());
        return "201";
    }

    String changeRefund(OrderAction.ChangeRefund action) {
        return account.changeOldestRefund(action.transition(), action.payoutReference());
    }

    String setNote(String newNote) {
        note = newNote;
        return "200";
    }

    ShopStateSnapshot.Order toSnapshot() {
        return new ShopStateSnapshot.Order(
                request.key(),
                status.name(),
                cancelReason,
                total,
                lines.stream()
                        .map(line -> line.toSnapshot(status == Status.CANCELLED))
                        .toList(),
                paidWith,
                account.payments,
                account.refunds,
                account.getKept(),
                shipments,
                note);
    }

    private void shipUnits(List<Unit> units) {
        units.forEach(unit -> unit.state = State.SHIPPED);
        units.stream()
                .collect(groupingBy(
                        unit -> unit.location, LinkedHashMap::new, groupingBy(unit -> unit.line.product, counting())))
                .forEach((location, quantities) -> shipments.add(new ShopStateSnapshot.Shipment(location, quantities)));
        updateStatus();
    }

    /** Returns their value. */
    private long reverseUnits(List<Unit> units, boolean restock) {
        if (restock) {
            postEntries(
                    "CANCELLATION",
                    1,
                    units.stream().filter(unit -> unit.state == State.UNSHIPPED).toList());
            postEntries(
                    "RETURN",
                    1,
                    units.stream().filter(unit -> unit.state == State.SHIPPED).toList());
        }
        units.forEach(unit -> unit.state = unit.state == State.SHIPPED ? State.RETURNED : State.REMOVED);
        return units.stream().mapToLong(unit -> unit.line.takeUnitValue()).sum();
    }

    private boolean hasShippedUnits() {
        return !listUnits(State.SHIPPED, State.RETURNED).isEmpty();
    }

    private void updateStatus() {
        List<Unit> coupons = selectUnits(State.UNSHIPPED, ShopStateSnapshot.COUPON, Long.MAX_VALUE, null);
        if (hasShippedUnits() || coupons.size() == listUnits(State.UNSHIPPED).size()) {
            coupons.forEach(unit -> unit.state = State.SHIPPED);
        }
        if (listUnits(State.UNSHIPPED).isEmpty() && !hasShippedUnits()) {
            markCancelled("REQUESTED");
        } else if (listUnits(State.UNSHIPPED).isEmpty()) {
            status = Status.SHIPPED;
        }
    }

    private void markCancelled(String reason) {
        status = Status.CANCELLED;
        cancelReason = reason;
    }

    private boolean isPaid() {
        return status == Status.PAID || status == Status.SHIPPED;
    }

    private List<Unit> listUnits(State... states) {
        return lines.stream()
                .flatMap(line -> line.listUnits().stream())
                .filter(unit -> List.of(states).contains(unit.state))
                .toList();
    }

    /** Up to {@code quantity} units, the last first. */
    private List<Unit> selectUnits(State state, int product, long quantity, String location) {
        return listUnits(state).reversed().stream()
                .filter(unit -> unit.line.product == product && (location == null || unit.location.equals(location)))
                .limit(quantity)
                .toList();
    }

    /** One entry for each line and location. Returns always go to {@code main}. */
    private void postEntries(String type, int sign, List<Unit> units) {
        units.stream()
                .filter(unit -> !unit.location.equals(ShopStateSnapshot.BACKORDERED))
                .collect(groupingBy(unit -> Map.entry(unit.line, unit.location), LinkedHashMap::new, counting()))
                .forEach((source, count) -> ShopStateSnapshot.getComponents(source.getKey().product)
                        .forEach((product, quantity) -> model.getProduct(product)
                                .ledger
                                .add(new ShopStateSnapshot.Entry(
                                        type,
                                        sign * count * quantity,
                                        type.equals("RETURN") ? "main" : source.getValue(),
                                        request.key()))));
    }
}
