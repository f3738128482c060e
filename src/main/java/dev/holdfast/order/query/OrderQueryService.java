package dev.holdfast.order.query;

import dev.holdfast.order.CancelReason;
import dev.holdfast.order.Order;
import dev.holdfast.order.OrderHeader;
import dev.holdfast.order.OrderRepository;
import dev.holdfast.order.OrderState;
import dev.holdfast.order.OrderStatus;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.TimelineEntry;
import dev.holdfast.order.TimelineRepository;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads orders. */
@Service
public class OrderQueryService {
    private static final int MAX_STORED_TIMELINE_ENTRIES = 1_000;

    /** With {@code location}, the pick list: the paid orders that have unshipped units there. */
    public record Filter(
            @Nullable OrderStatus status,
            @Nullable String customerId,
            @Nullable Long productId,
            @Nullable String reference,
            @Nullable String paymentReference,
            @Nullable String location,
            @Nullable Instant from,
            @Nullable Instant to) {
        public static Filter ofCustomer(String customerId, @Nullable OrderStatus status) {
            return new Filter(status, customerId, null, null, null, null, null, null);
        }

        public static Filter ofPickList(String location) {
            return new Filter(null, null, null, null, null, location, null, null);
        }

        public static Filter ofTimeRange(@Nullable Instant from, @Nullable Instant to) {
            return new Filter(null, null, null, null, null, null, from, to);
        }
    }

    private final OrderRepository orders;
    private final OrderQueryRepository queries;
    private final TimelineRepository timelines;
    private final ProductPort products;

    OrderQueryService(
            OrderRepository orders, OrderQueryRepository queries, TimelineRepository timelines, ProductPort products) {
        this.orders = orders;
        this.queries = queries;
        this.timelines = timelines;
        this.products = products;
    }

    public OrderView getOrder(UUID id, Caller caller) {
        return orders.findById(id)
                .filter(order -> caller.canActFor(order.getHeader().customerId()))
                .map(OrderView::of)
                .orElseThrow(() -> ApiException.notFound("order", id));
    }

    /** Newest first. */
    public CursorPage<OrderView> listOrders(Filter filter, CursorPageRequest paging) {
        return paging.toPage(findIds(filter, paging.parseCursor(UUID::fromString), paging.getFetchSize()), id -> id)
                .mapItems(ids -> ids.stream()
                        .map(orders.findByIds(ids)::get)
                        .map(OrderView::of)
                        .toList());
    }

    /** Stops counting at {@code maxCount}. */
    public int countOrders(Filter filter, int maxCount) {
        return findIds(filter, null, maxCount).size();
    }

    private List<UUID> findIds(Filter filter, @Nullable UUID beforeId, int limit) {
        String location = filter.location() == null ? null : products.resolveLocation(filter.location());
        return queries.findIds(filter, location, beforeId, limit);
    }

    /** {@code number} is an order's id, or its last 8 digits with or without {@code #}, as the console shows them. */
    public List<OrderView> findByNumber(String number) {
        String digits = number.replaceAll("^#|-", "");
        return digits.matches("\\p{XDigit}{8}|\\p{XDigit}{32}")
                ? orders.findByIds(queries.findIdsEndingWith(HexFormat.of().parseHex(digits))).values().stream()
                        .map(OrderView::of)
                        .toList()
                : List.of();
    }

    public long countPaidOrders() {
        return queries.countByStatus(OrderStatus.PAID);
    }

    /** Who did what to the order, oldest first. */
    public List<TimelineEntry> getTimeline(UUID id) {
        Order order = orders.findById(id).orElseThrow(() -> ApiException.notFound("order", id));
        OrderHeader header = order.getHeader();
        List<TimelineEntry> stored = timelines.findLatestEntries(id, MAX_STORED_TIMELINE_ENTRIES);
        List<TimelineEntry> entries = new ArrayList<>();
        entries.add(new TimelineEntry(
                header.createdAt(), header.placedBy(), TimelineEntry.Action.PLACED, null, header.total()));
        order.getAccount()
                .getPayments()
                .forEach(payment -> entries.add(new TimelineEntry(
                        payment.createdAt(),
                        payment.actor(),
                        TimelineEntry.Action.PAYMENT_RECEIVED,
                        payment.reference(),
                        payment.amount())));
        order.getShipments()
                .forEach(shipment -> entries.add(new TimelineEntry(
                        shipment.createdAt(),
                        shipment.actor(),
                        TimelineEntry.Action.SHIPPED,
                        "From " + shipment.location(),
                        null)));
        OrderState state = order.getState();
        if (state.cancelledAt() != null
                && stored.stream().noneMatch(entry -> entry.action() == TimelineEntry.Action.CANCELLED)) {
            boolean isTimeout = state.cancelReason() == CancelReason.PAYMENT_TIMEOUT;
            entries.add(new TimelineEntry(
                    state.cancelledAt(),
                    isTimeout ? OrderCommand.Expire.ACTOR : "",
                    TimelineEntry.Action.CANCELLED,
                    isTimeout ? "Payment timeout" : null,
                    null));
        }
        entries.addAll(stored);
        entries.sort(Comparator.comparing(TimelineEntry::at));
        return entries;
    }
}
