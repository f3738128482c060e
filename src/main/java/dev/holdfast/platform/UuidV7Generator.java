package dev.holdfast.platform;

import java.security.SecureRandom;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;

/**
 * Version 7 UUIDs: the millisecond, a counter, and 62 random bits. They sort by time, so inserts stay at the end of
 * their index and a range of dates is a range of ids, and instances need no agreement to make them.
 */
public final class UuidV7Generator {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final AtomicLong LAST_HIGH_BITS = new AtomicLong();
    private static final long VERSION = 0x7000;
    private static final long COUNTER_MASK = 0x0fff;
    public static final Instant MAX_TIME = Instant.parse("9999-12-31T00:00:00Z");

    private UuidV7Generator() {}

    /** An id that cannot be guessed from others. */
    public static UUID generateId(Instant now) {
        return generateId(now, RANDOM);
    }

    /** For an entry of a log, whose id grants no access. It avoids the lock and the hashing of {@link SecureRandom}. */
    public static UUID generateEntryId(Instant now) {
        return generateId(now, ThreadLocalRandom.current());
    }

    private static UUID generateId(Instant now, RandomGenerator random) {
        long first = getLowerBound(now).getMostSignificantBits() | VERSION;
        long high = LAST_HIGH_BITS.updateAndGet(
                last -> (last & ~COUNTER_MASK) == first ? Math.min(last + 1, first | COUNTER_MASK) : first);
        return new UUID(high, random.nextLong() >>> 2 | Long.MIN_VALUE);
    }

    /** Sorts before every id made at or after this time, and after every earlier one. */
    public static UUID getLowerBound(Instant time) {
        Instant bounded = time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time.isAfter(MAX_TIME) ? MAX_TIME : time;
        return new UUID(bounded.plusNanos(999_999).toEpochMilli() << 16, 0);
    }
}
