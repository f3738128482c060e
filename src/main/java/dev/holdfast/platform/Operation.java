package dev.holdfast.platform;

import java.util.function.Supplier;

/**
 * What the current thread is doing. It selects the connection pool, and names the work in metrics and SQL comments.
 *
 * @param name evaluated only when a connection is borrowed
 */
public record Operation(Workload workload, Supplier<String> name) {
    private static final ScopedValue<Operation> CURRENT = ScopedValue.newInstance();
    private static final Operation DEFAULT = new Operation(Workload.BACKGROUND, "background");

    public Operation(Workload workload, String name) {
        this(workload, () -> name);
    }

    public static Operation getCurrent() {
        return CURRENT.orElse(DEFAULT);
    }

    /** Makes this the current operation for whatever the result runs. */
    public ScopedValue.Carrier bind() {
        return ScopedValue.where(CURRENT, this);
    }
}
