package dev.holdfast.event.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeliverySchedulerTest {
    private static final Instant START = Instant.parse("2027-01-08T12:00:00Z");
    private static final int CONCURRENCY = 16;

    private final DeliveryScheduler scheduler = new DeliveryScheduler(
            new ReceiverHealth(0, 0, null, null, null, null, null),
            new DeliveryPolicy(Duration.ofSeconds(15), Duration.ofMinutes(10), Duration.ofDays(3)),
            CONCURRENCY,
            3);

    private Instant now = START;
    private long lastPosition;

    @Test
    void anOutageGetsOneProbeForEachGrowingPauseAndDropsNoEvent() {
        addEvents(100);
        List<Delivery> firstCalls = takeAll();
        assertThat(firstCalls).hasSize(CONCURRENCY);
        firstCalls.forEach(this::recordServerError);

        for (int probeIndex = 0; probeIndex < 200; probeIndex++) {
            long expectedMillis = Math.min(1_000L << Math.min(probeIndex, 20), 600_000);
            assertThat(takeAll()).isEmpty();
            assertThat(Duration.between(now, scheduler.getPausedUntil()).toMillis())
                    .isBetween(expectedMillis * 4 / 5, expectedMillis);
            now = scheduler.getPausedUntil();
            List<Delivery> probes = takeAll();
            assertThat(probes).hasSize(1);
            assertThat(recordServerError(probes.getFirst())).isFalse();
        }

        now = scheduler.getPausedUntil();
        scheduler.recordSuccess(takeAll().getFirst(), now);
        assertThat(takeAll()).hasSize(CONCURRENCY);
    }

    @Test
    void theProbeIsTheNewestEventThatHasNotFailed() {
        addEvents(ReceiverHealth.OUTAGE_THRESHOLD);
        takeAll().forEach(this::recordServerError);
        now = now.plusSeconds(1);
        addEvents(3);

        assertThat(takeAll()).map(Delivery::position).containsExactly(lastPosition);
    }

    @Test
    void aSingleFailingEventPausesNoOtherAndIsGivenUpOnlyAfterAnotherSucceeds() {
        addEvents(1);
        for (int attempt = 0; attempt < 20; attempt++) {
            now = scheduler.findRetryAt(now);
            assertThat(recordServerError(takeAll().getFirst())).isFalse();
        }

        addEvents(1);
        scheduler.recordSuccess(takeAll().getFirst(), now);
        now = scheduler.findRetryAt(now);

        assertThat(recordServerError(takeAll().getFirst())).isTrue();
        assertThat(scheduler.findRetryAt(now)).isNull();
    }

    @Test
    void theFeedIsNotReadBeyondTheLimitOfPendingDeliveries() {
        for (int position = 1; position < DeliveryScheduler.MAX_PENDING_COUNT; position++) {
            scheduler.addNew(createDelivery(position, "one-key"));
        }
        assertThat(takeAll()).map(Delivery::position).containsExactly(1L);
        assertThat(scheduler.getDemand(now)).isEqualTo(1);

        scheduler.addNew(createDelivery(DeliveryScheduler.MAX_PENDING_COUNT, "one-key"));

        assertThat(scheduler.getDemand(now)).isZero();
    }

    private void addEvents(int count) {
        for (int index = 0; index < count; index++) {
            lastPosition++;
            scheduler.addNew(createDelivery(lastPosition, "key-" + lastPosition));
        }
    }

    private Delivery createDelivery(long position, String key) {
        return new Delivery(position, position + "-0", "order.placed", key, 0, now, null, null, null);
    }

    private boolean recordServerError(Delivery delivery) {
        return scheduler.recordFailure(delivery, START, new DeliveryException("HTTP 500"), now);
    }

    private List<Delivery> takeAll() {
        return Stream.generate(() -> scheduler.takeNext(now))
                .takeWhile(Objects::nonNull)
                .toList();
    }
}
