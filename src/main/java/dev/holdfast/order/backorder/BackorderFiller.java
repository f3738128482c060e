package dev.holdfast.order.backorder;

import dev.holdfast.event.OutboxRepository;
import dev.holdfast.order.BackorderRepository;
import dev.holdfast.order.ChangeContext;
import dev.holdfast.order.Order;
import dev.holdfast.order.OrderFulfilment;
import dev.holdfast.order.OrderRepository;
import dev.holdfast.order.OrderStatus;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Gives units to the oldest backorders. Until it does, new orders cannot take them, so the delay affects no one's turn.
 * Every instance runs this: any change of a product's queue changes its stock row, whose version serializes them.
 */
@Component
class BackorderFiller {
    private static final Logger log = LoggerFactory.getLogger(BackorderFiller.class);

    /** Keeps each transaction short, since sales of other products may wait for its lock. */
    private static final CursorPageRequest OLDEST_BACKORDERS = new CursorPageRequest(250L, null);

    private final ProductPort products;
    private final BackorderRepository backorders;
    private final OrderRepository orders;
    private final OutboxRepository outbox;
    private final Clock clock;

    BackorderFiller(
            ProductPort products,
            BackorderRepository backorders,
            OrderRepository orders,
            OutboxRepository outbox,
            Clock clock) {
        this.products = products;
        this.backorders = backorders;
        this.orders = orders;
        this.outbox = outbox;
        this.clock = clock;
    }

    /** Products take turns, so that a long queue delays no other. */
    @Scheduled(fixedDelay = 250)
    @OperationName("BackorderFiller.fillBackorders")
    void fillBackorders() {
        boolean hasFilled = true;
        while (hasFilled) {
            List<Long> waitingIds = backorders.findProductIds();
            hasFilled = false;
            for (long productId : waitingIds.isEmpty() ? waitingIds : products.findIdsWithUnitsToAllocate(waitingIds)) {
                hasFilled |= fillOldestBackorders(productId);
            }
        }
    }

    /** Returns whether it filled any. */
    private boolean fillOldestBackorders(long productId) {
        try {
            return !products.execute(new FillTransaction(productId)).isEmpty();
        } catch (RuntimeException e) {
            if (SqlErrorCategory.of(e) == SqlErrorCategory.UNAVAILABLE) {
                throw e;
            }
            log.warn(
                    "The backorders of product {} could not be filled, and will be retried: {}",
                    productId,
                    e.toString());
            return false;
        }
    }

    private final class FillTransaction implements ProductPort.Transaction<List<Order>> {
        private final long productId;

        FillTransaction(long productId) {
            this.productId = productId;
        }

        @Override
        public Set<Long> getProductIds() {
            return Set.of(productId);
        }

        @Override
        public Map<Long, Long> getRequestedQuantities() {
            return Map.of();
        }

        @Override
        public boolean needsExactLevels() {
            return true;
        }

        @Override
        public List<Order> apply(ProductPort.InventorySession inventory) {
            List<UUID> ids = backorders.findPage(productId, OLDEST_BACKORDERS).items().stream()
                    .map(BackorderRepository.Backorder::orderId)
                    .toList();
            var context = new ChangeContext(OrderCommand.Expire.ACTOR, clock.instant());
            List<Order> queue = ids.stream()
                    .map(orders.findByIds(ids)::get)
                    .filter(order -> order.getState().status() != OrderStatus.CANCELLED)
                    .toList();
            for (Order order : queue) {
                new OrderFulfilment(order, context).fillBackorder(productId, inventory.getAvailabilityForBackorders());
                order.drainStockChanges(inventory::apply);
            }
            return queue.stream().filter(order -> !order.getEvents().isEmpty()).toList();
        }

        @Override
        public void save(List<Order> filled) {
            orders.saveAll(filled, List.of());
            outbox.publishEvents(
                    filled.stream().flatMap(order -> order.getEvents().stream()).toList());
        }
    }
}
