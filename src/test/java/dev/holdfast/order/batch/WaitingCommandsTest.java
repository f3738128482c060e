package dev.holdfast.order.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.order.command.OrderCommand;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WaitingCommandsTest {
    private static final long OVERDUE_NANOS = WaitingCommands.MAX_DEFERRAL.toNanos() + 1;

    private final WaitingCommands waiting = new WaitingCommands();

    @Test
    void aDeferredCommandKeepsItsPlaceAmongThoseForItsProducts() {
        QueuedCommand blocked = addCommand(1L, 2L);
        QueuedCommand behindIt = addCommand(2L);
        QueuedCommand unrelated = addCommand(3L);

        assertThat(waiting.removeBatch(Set.of(1L), 10, 0)).containsExactly(unrelated);
        assertThat(waiting.removeBatch(Set.of(3L), 10, 0)).containsExactly(blocked, behindIt);
    }

    @Test
    void aRestoredBatchPrecedesLaterArrivals() {
        QueuedCommand first = addCommand(1L);
        List<QueuedCommand> batch = waiting.removeBatch(Set.of(), 10, 0);
        QueuedCommand second = addCommand(1L);

        waiting.restoreBatch(batch, Set.of(1L), 0);

        assertThat(waiting.removeBatch(Set.of(), 10, 1))
                .containsExactly(first, second)
                .noneMatch(queued -> queued.isOverdue);
    }

    @Test
    void anOverdueCommandWaitsForItsLockWithoutOtherProducts() {
        QueuedCommand hot = addCommand(1L);
        QueuedCommand cold = addCommand(2L);
        QueuedCommand alsoHot = addCommand(1L);
        waiting.restoreBatch(waiting.removeBatch(Set.of(), 10, 0), Set.of(1L), 0);

        assertThat(waiting.removeBatch(Set.of(), 10, OVERDUE_NANOS)).containsExactly(hot, alsoHot);
        assertThat(hot.isOverdue).isTrue();
        assertThat(waiting.removeBatch(Set.of(1L), 10, OVERDUE_NANOS))
                .containsExactly(cold)
                .noneMatch(queued -> queued.isOverdue);
    }

    @Test
    void aCommandThatDoesNotFitIsNotOvertaken() {
        addCommand(LongStream.range(0, 2_500).boxed().toArray(Long[]::new));
        QueuedCommand large = addCommand(LongStream.range(3_000, 5_000).boxed().toArray(Long[]::new));
        QueuedCommand small = addCommand(3_000L);

        assertThat(waiting.removeBatch(Set.of(), 10, 0)).hasSize(1);
        assertThat(waiting.removeBatch(Set.of(), 10, 0)).containsExactly(large, small);
    }

    private QueuedCommand addCommand(Long... productIds) {
        var queued = new QueuedCommand(new OrderCommand.Expire(UUID.randomUUID()));
        queued.setProducts(Set.of(productIds), Map.of());
        waiting.addArrivals(List.of(queued));
        return queued;
    }
}
