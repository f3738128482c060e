package dev.holdfast.order.report;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.holdfast.order.query.OrderQueryRepository;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

/** How many orders were placed recently, on all instances. */
@Service
public class OrderRateService {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final int MINUTE_COUNT = 30;

    public record OrderCountPerMinute(Instant start, long orders) {}

    /** A flash sale has millions to count, so a minute whose orders have all committed is counted only once. */
    private final LoadingCache<Instant, Long> completeMinutes =
            Caffeine.newBuilder().maximumSize(4 * MINUTE_COUNT).build(this::countMinuteFrom);

    private final OrderQueryRepository orders;
    private final Clock clock;

    OrderRateService(OrderQueryRepository orders, Clock clock) {
        this.orders = orders;
        this.clock = clock;
    }

    public long countInLastMinute() {
        return countMinuteFrom(clock.instant().minus(MINUTE));
    }

    /** Oldest first. The last is the minute that is still running. */
    public List<OrderCountPerMinute> countPerMinute() {
        Instant now = clock.instant();
        Instant current = now.truncatedTo(ChronoUnit.MINUTES);
        Instant lastCompleteMinute = now.minus(MINUTE).minusSeconds(15);
        return IntStream.rangeClosed(1 - MINUTE_COUNT, 0)
                .mapToObj(offset -> current.plus(MINUTE.multipliedBy(offset)))
                .map(start -> new OrderCountPerMinute(
                        start, start.isAfter(lastCompleteMinute) ? countMinuteFrom(start) : completeMinutes.get(start)))
                .toList();
    }

    private long countMinuteFrom(Instant start) {
        return orders.countCreatedBetween(start, start.plus(MINUTE));
    }
}
