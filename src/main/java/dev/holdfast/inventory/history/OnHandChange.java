package dev.holdfast.inventory.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Units that physically arrived or left or, with {@code countedAt}, the correction that a count made. */
public record OnHandChange(
        long productId,
        String location,
        long quantity,
        @Nullable Instant countedAt) {}
