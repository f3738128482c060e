package dev.holdfast.order.batch;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.request.PlaceOrderRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The commands of one transaction in arrival order. */
record CommandBatch(List<QueuedCommand> commands) {
    Set<Long> getProductIds() {
        Set<Long> ids = new HashSet<>();
        commands.forEach(queued -> ids.addAll(queued.getProductIds()));
        return ids;
    }

    Map<Long, Long> getRequestedQuantities() {
        Map<Long, Long> quantities = new HashMap<>();
        for (QueuedCommand queued : commands) {
            for (PlaceOrderRequest.Item item : queued.getCommand() instanceof OrderCommand.Place place
                    ? place.items()
                    : List.<PlaceOrderRequest.Item>of()) {
                Long productId = item.findProductId(queued.getIdsBySku());
                if (productId != null) {
                    quantities.merge(productId, item.quantity(), Long::sum);
                }
            }
        }
        return quantities;
    }

    Set<UUID> getOrderIds() {
        return filterCommands(OrderCommand.Update.class).stream()
                .map(OrderCommand.Update::orderId)
                .collect(toSet());
    }

    <C extends OrderCommand> List<C> filterCommands(Class<C> type) {
        List<C> matches = new ArrayList<>();
        for (QueuedCommand queued : commands) {
            if (type.isInstance(queued.getCommand())) {
                matches.add(type.cast(queued.getCommand()));
            }
        }
        return matches;
    }

    List<CommandBatch> splitInHalf() {
        int middle = Math.ceilDiv(commands.size(), 2);
        return List.of(
                new CommandBatch(commands.subList(0, middle)),
                new CommandBatch(commands.subList(middle, commands.size())));
    }
}
