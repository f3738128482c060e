package dev.holdfast.model;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One line of a {@link ReferenceOrder}, as individual units. */
final class ReferenceLine {
    enum State {
        UNSHIPPED,
        SHIPPED,
        REMOVED,
        RETURNED
    }

    static final class Unit {
        final ReferenceLine line;
        final String location;
        State state = State.UNSHIPPED;

        private Unit(ReferenceLine line, String location) {
            this.line = line;
            this.location = location;
        }
    }

    final int product;
    final long unitPrice;
    long total;
    long exchangedCount;

    /** In the order in which the locations were first used, with the backordered units last. */
    private final Map<String, List<Unit>> unitsByLocation = new LinkedHashMap<>();

    /** What the next removed, returned or exchanged units are worth. */
    private final Deque<Long> unitValues = new ArrayDeque<>();

    ReferenceLine(int product, long unitPrice) {
        this.product = product;
        this.unitPrice = unitPrice;
    }

    /** Parts of {@code amount} in proportion to {@code weights}. Each running sum is rounded half up. */
    static List<Long> splitAmount(long amount, List<Long> weights) {
        long totalWeight = weights.stream().mapToLong(Long::longValue).sum();
        var parts = new ArrayList<Long>();
        long runningWeight = 0;
        long assigned = 0;
        for (long weight : weights) {
            runningWeight += weight;
            parts.add((2 * amount * runningWeight + totalWeight) / (2 * totalWeight) - assigned);
            assigned += parts.getLast();
        }
        return parts;
    }

    Unit addUnit(String location) {
        var unit = new Unit(this, location);
        unitsByLocation.computeIfAbsent(location, _ -> new ArrayList<>()).add(unit);
        return unit;
    }

    Unit moveUnit(Unit unit, String location) {
        unitsByLocation.get(unit.location).remove(unit);
        unitsByLocation.values().removeIf(List::isEmpty);
        Unit moved = addUnit(location);
        if (unitsByLocation.containsKey(ShopStateSnapshot.BACKORDERED)) {
            unitsByLocation.put(ShopStateSnapshot.BACKORDERED, unitsByLocation.remove(ShopStateSnapshot.BACKORDERED));
        }
        return moved;
    }

    void assignValue(long value) {
        unitValues.addAll(splitAmount(value, Collections.nCopies(listUnits().size(), 1L)));
    }

    long takeUnitValue() {
        return unitValues.removeFirst();
    }

    List<Unit> listUnits() {
        return unitsByLocation.values().stream().flatMap(List::stream).toList();
    }

    ShopStateSnapshot.Line toSnapshot(boolean isCancelled) {
        Map<String, Long> unshipped = listUnits().stream()
                .filter(unit -> unit.state == State.UNSHIPPED && !isCancelled)
                .collect(groupingBy(unit -> unit.location, counting()));
        return new ShopStateSnapshot.Line(
                product,
                unitPrice,
                listUnits().size(),
                unshipped,
                countUnits(State.REMOVED),
                countUnits(State.SHIPPED) + countUnits(State.RETURNED),
                countUnits(State.RETURNED),
                exchangedCount);
    }

    private long countUnits(State state) {
        return listUnits().stream().filter(unit -> unit.state == state).count();
    }
}
