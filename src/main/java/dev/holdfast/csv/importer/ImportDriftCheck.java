package dev.holdfast.csv.importer;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.inventory.DriftRepair;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.LongStream;
import org.springframework.util.function.SingletonSupplier;

/**
 * Repairs the drift of each product before a stock file counts it. Runs of consecutive ids in the whole file are checked
 * first, because a server reads a range several times faster than the scattered ids of a chunk.
 */
final class ImportDriftCheck {
    private static final int MIN_RUN_LENGTH = 200;
    private static final int MAX_RUN_LENGTH = 2_000;

    private final DriftRepair driftRepair;
    private final LongStream.Builder validatedIds = LongStream.builder();
    private final SingletonSupplier<long[]> sortedIds =
            SingletonSupplier.of(() -> validatedIds.build().sorted().distinct().toArray());
    private final SingletonSupplier<long[]> checkedIds = SingletonSupplier.of(this::repairRuns);

    ImportDriftCheck(DriftRepair driftRepair) {
        this.driftRepair = driftRepair;
    }

    /** Call it only during validation. */
    void addProduct(long productId) {
        validatedIds.add(productId);
    }

    void repairProducts(Set<Long> productIds) {
        long[] checked = checkedIds.obtain();
        driftRepair.repairProducts(productIds.stream()
                .filter(id -> Arrays.binarySearch(checked, id) < 0)
                .collect(toSet()));
    }

    /** Returns the ids that it has checked, in ascending order. */
    private long[] repairRuns() {
        long[] ids = sortedIds.obtain();
        LongStream.Builder checked = LongStream.builder();
        int start = 0;
        for (int end = 1; end <= ids.length; end++) {
            if (end == ids.length || ids[end] != ids[end - 1] + 1 || end - start == MAX_RUN_LENGTH) {
                if (end - start >= MIN_RUN_LENGTH) {
                    driftRepair.repairProducts(
                            Arrays.stream(ids, start, end).boxed().collect(toSet()));
                    Arrays.stream(ids, start, end).forEach(checked);
                }
                start = end;
            }
        }
        return checked.build().toArray();
    }
}
