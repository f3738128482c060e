package dev.holdfast.model;

import dev.holdfast.support.StockLevelSnapshot;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** The observable state of a shop, without ids and timestamps. Orders are sorted by key. */
record ShopStateSnapshot(List<Product> products, List<Order> orders) {
    /** The products below {@link #BUNDLE} have stock of their own. */
    static final int PRODUCTS = 6;

    static final int BACKORDERABLE = 2;
    static final int COUPON = 3;
    static final int BUNDLE = 4;
    static final int UNTRACKED = 5;
    static final long FIRST_BACKORDER_LIMIT = 5;

    /** Stands for the location of backordered units. */
    static final String BACKORDERED = "";

    static final long FIRST_PRICE = 100;

    /** By priority. */
    static final List<String> LOCATIONS = List.of("main", "East");

    private static final List<Entry> FIRST_RECEIPTS =
            List.of(new Entry("RECEIPT", 6, "main", null), new Entry("RECEIPT", 2, "East", null));

    /** The stock that one unit of the product takes, by product. */
    static Map<Integer, Long> getComponents(int product) {
        return switch (product) {
            case BUNDLE -> Map.of(0, 2L, 1, 1L);
            case UNTRACKED -> Map.of();
            default -> Map.of(product, 1L);
        };
    }

    /** The backorderable product starts without stock at main, so that it runs out often. */
    static List<Entry> getFirstReceipts(int product) {
        return product >= BUNDLE ? List.of() : FIRST_RECEIPTS.subList(product == BACKORDERABLE ? 1 : 0, 2);
    }

    /** {@code size} is its option in the group. */
    record Product(
            String status,
            long price,
            Long stock,
            Map<String, StockLevelSnapshot> levels,
            long backordered,
            long incoming,
            long safetyStock,
            String size,
            List<Entry> ledger) {}

    record Entry(String type, long quantity, String location, Integer order) {}

    /** {@code kept} is the money that stays with the shop. */
    record Order(
            int key,
            String status,
            String cancelReason,
            long total,
            List<Line> lines,
            String paymentReference,
            List<Payment> payments,
            List<Refund> refunds,
            long kept,
            List<Shipment> shipments,
            String note) {
        long sumUnits(int product, ToLongFunction<Line> count) {
            return lines.stream()
                    .filter(line -> line.product() == product)
                    .mapToLong(count)
                    .sum();
        }

        /** The same in units of stock, with those in bundles. */
        long sumStock(int product, ToLongFunction<Line> count) {
            return lines.stream()
                    .mapToLong(line -> count.applyAsLong(line)
                            * getComponents(line.product()).getOrDefault(product, 0L))
                    .sum();
        }

        long sumRefunds(Predicate<Refund> filter) {
            return refunds.stream().filter(filter).mapToLong(Refund::amount).sum();
        }
    }

    /** {@code unshipped} is by location, without zeros. */
    record Line(
            int product,
            long unitPrice,
            long quantity,
            Map<String, Long> unshipped,
            long removed,
            long shipped,
            long returned,
            long exchanged) {
        long sumUnshipped() {
            return unshipped.values().stream().mapToLong(Long::longValue).sum();
        }
    }

    record Payment(String reference, long amount) {}

    record Refund(String paymentReference, long amount, String reason, String status) {
        boolean isRejection() {
            return List.of("WRONG_AMOUNT", "ALREADY_PAID", "PAID_AFTER_CANCELLATION")
                    .contains(reason);
        }

        boolean reducesPayment() {
            return !isRejection() && !status.equals("VOID");
        }
    }

    /** {@code quantities} is by product. */
    record Shipment(String location, Map<Integer, Long> quantities) {}
}
