package dev.holdfast.order.batch;

import dev.holdfast.order.OrderRepository;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.command.OrderCommand;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Finds the products that each command needs locked. If an order gains one meanwhile, its command is resubmitted. */
@Component
class CommandProductResolver {
    private final ProductPort products;
    private final OrderRepository orders;

    CommandProductResolver(ProductPort products, OrderRepository orders) {
        this.products = products;
        this.orders = orders;
    }

    /** Fails the commands if a lookup does. */
    void resolveProducts(List<QueuedCommand> commands) {
        try {
            Set<String> skus = new HashSet<>();
            commands.forEach(queued -> queued.getCommand().items().forEach(item -> skus.add(item.sku())));
            skus.remove(null);
            Map<String, Long> idsBySku = products.findIdsBySku(skus);
            Map<UUID, Set<Long>> productIdsByOrder = orders.findProductIds(new CommandBatch(commands).getOrderIds());
            for (QueuedCommand queued : commands) {
                Set<Long> productIds = new HashSet<>();
                queued.getCommand().items().forEach(item -> productIds.add(item.findProductId(idsBySku)));
                productIds.remove(null);
                products.addKnownComponents(productIds);
                if (queued.getCommand() instanceof OrderCommand.Update update) {
                    productIds.addAll(productIdsByOrder.getOrDefault(update.orderId(), Set.of()));
                }
                queued.setProducts(productIds, idsBySku);
            }
        } catch (RuntimeException failure) {
            commands.forEach(queued -> queued.fail(failure));
        }
    }
}
