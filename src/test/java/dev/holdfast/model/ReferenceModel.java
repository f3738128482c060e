package dev.holdfast.model;

import static dev.holdfast.model.ShopStateSnapshot.LOCATIONS;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The rules of docs/api.md, sharing no code with the service. It stores only the ledger and each ordered unit, and
 * derives the levels, whereas the service stores counters, so the two are unlikely to have the same bug.
 */
final class ReferenceModel {
    static final String KEY_REUSED = "422 IDEMPOTENCY_KEY_REUSED";
    static final String OUT_OF_STOCK = "409 OUT_OF_STOCK";
    static final String NOT_ON_SALE = "409 NOT_ON_SALE";

    private final List<ReferenceProduct> products = IntStream.range(0, ShopStateSnapshot.PRODUCTS)
            .mapToObj(ReferenceProduct::new)
            .toList();

    /** Oldest first. */
    private final Map<Integer, ReferenceOrder> orders = new LinkedHashMap<>();

    private final Map<Integer, Action.MoveStock> moves = new HashMap<>();
    private final Set<Action> appliedActions = new HashSet<>();
    private boolean hasGroup;

    static String getOtherLocation(String location) {
        return LOCATIONS.get(1 - LOCATIONS.indexOf(location));
    }

    ReferenceProduct getProduct(int number) {
        return products.get(number);
    }

    String placeOrder(Action.Place request) {
        if (orders.containsKey(request.key())) {
            return orders.get(request.key()).request.equals(request) ? "201" : KEY_REUSED;
        }
        var lines = new LinkedHashMap<Integer, ReferenceLine>();
        var quantities = new LinkedHashMap<Integer, Long>();
        for (Action.Line item : request.lines()) {
            ReferenceProduct product = getProduct(item.product());
            long itemTotal = product.price * item.quantity() - item.discount() + item.tax();
            if (!isOnSale(item.product()) || itemTotal < 0) {
                return !isOnSale(item.product()) ? NOT_ON_SALE : "400 INVALID_REQUEST";
            }
            lines.computeIfAbsent(item.product(), number -> new ReferenceLine(number, product.price)).total +=
                    itemTotal;
            quantities.merge(item.product(), item.quantity(), Long::sum);
        }
        long total = request.shipping()
                - request.coupon()
                + lines.values().stream().mapToLong(line -> line.total).sum();
        if (total < 0) {
            return "400 INVALID_REQUEST";
        }
        if (request.expectedTotal() != null && request.expectedTotal() != total) {
            return "409 PRICE_CHANGED";
        }
        if (!allocateUnits(lines.values(), quantities, true)) {
            return OUT_OF_STOCK;
        }
        orders.put(request.key(), new ReferenceOrder(this, request, lines.values(), total));
        return "201";
    }

    /** Adds the units to the lines, and returns whether there were enough. */
    boolean allocateUnits(Collection<ReferenceLine> lines, Map<Integer, Long> quantities, boolean mayBackorder) {
        List<String> sources = LOCATIONS.stream()
                .filter(location -> IntStream.range(0, products.size())
                        .allMatch(product -> getSellable(product, location)
                                >= quantities.entrySet().stream()
                                        .mapToLong(item -> item.getValue()
                                                * ShopStateSnapshot.getComponents(item.getKey())
                                                        .getOrDefault(product, 0L))
                                        .sum()))
                .findFirst()
                .map(List::of)
                .orElse(LOCATIONS);
        var taken = new ArrayList<String>();
        for (ReferenceLine line : lines.stream()
                .sorted(Comparator.comparing(line -> line.product != ShopStateSnapshot.BUNDLE))
                .toList()) {
            Map<Integer, Long> components = ShopStateSnapshot.getComponents(line.product);
            for (String location : sources) {
                while (line.listUnits().size() < quantities.get(line.product)
                        && components.keySet().stream()
                                .allMatch(product -> getSellable(product, location)
                                                - Collections.frequency(taken, product + location)
                                        >= components.get(product))) {
                    components.forEach((product, count) ->
                            taken.addAll(Collections.nCopies(count.intValue(), product + location)));
                    line.addUnit(location);
                }
            }
            long capacity = mayBackorder ? getProduct(line.product).backorderLimit - getBackordered(line.product) : 0;
            LongStream.range(
                            0,
                            Math.min(
                                    capacity,
                                    quantities.get(line.product)
                                            - line.listUnits().size()))
                    .forEach(_ -> line.addUnit(ShopStateSnapshot.BACKORDERED));
        }
        return lines.stream().allMatch(line -> line.listUnits().size() == quantities.get(line.product));
    }

    /** The service does this shortly after each action. */
    void fillBackorders() {
        orders.values().forEach(ReferenceOrder::fillBackorders);
    }

    boolean isOnSale(int number) {
        return Stream.concat(Stream.of(number), ShopStateSnapshot.getComponents(number).keySet().stream())
                .map(this::getProduct)
                .noneMatch(product -> product.discontinued || product.draft);
    }

    String changeOrder(int key, Function<ReferenceOrder, String> change) {
        return orders.containsKey(key) ? change.apply(orders.get(key)) : "404 NOT_FOUND";
    }

    String applyOnce(Action action, Supplier<String> change) {
        String outcome = appliedActions.contains(action) ? "201" : change.get();
        if (outcome.equals("201")) {
            appliedActions.add(action);
        }
        return outcome;
    }

    boolean isReferenceInUse(String reference) {
        return orders.values().stream()
                .flatMap(order -> order.toSnapshot().payments().stream())
                .anyMatch(payment -> payment.reference().equals(reference));
    }

    String advanceOneHour() {
        orders.values().forEach(ReferenceOrder::advanceOneHour);
        return "200";
    }

    String moveStock(Action.MoveStock move) {
        if (moves.containsKey(move.key())) {
            return moves.get(move.key()).equals(move) ? "201" : KEY_REUSED;
        }
        if (getAvailable(move.product(), "main") + move.quantity() < 0) {
            return "409 STOCK_PROMISED";
        }
        moves.put(move.key(), move);
        getProduct(move.product()).ledger.add(new ShopStateSnapshot.Entry(move.type(), move.quantity(), "main", null));
        return "201";
    }

    String expectStock(StockAction.ExpectStock action) {
        if (action.isTransfer()) {
            if (getAvailable(action.product(), "main") < StockAction.ExpectStock.QUANTITY) {
                return "409 STOCK_PROMISED";
            }
            getProduct(action.product())
                    .ledger
                    .add(new ShopStateSnapshot.Entry("TRANSFER", -StockAction.ExpectStock.QUANTITY, "main", null));
        }
        getProduct(action.product()).outstanding.put(action, StockAction.ExpectStock.QUANTITY);
        return "201";
    }

    String eraseCustomer() {
        if (listOrders().stream()
                .anyMatch(order -> List.of("PENDING_PAYMENT", "PAID").contains(order.status()))) {
            return ReferenceOrder.WRONG_STATE;
        }
        orders.values().forEach(order -> order.setNote(null));
        return "200";
    }

    String createGroup() {
        String outcome = hasGroup ? "409 GROUP_TAKEN" : "201";
        hasGroup = true;
        return outcome;
    }

    String deleteGroup() {
        if (!hasGroup) {
            return "404 NOT_FOUND";
        }
        hasGroup = products.stream().anyMatch(product -> product.size != null);
        return hasGroup ? "409 GROUP_IN_USE" : "204";
    }

    String makeVariant(CatalogAction.MakeVariant action) {
        ReferenceProduct variant = getProduct(action.product());
        if (!hasGroup
                || products.stream()
                        .anyMatch(
                                other -> !other.equals(variant) && action.size().equals(other.size))) {
            return hasGroup ? "409 OPTIONS_TAKEN" : "422 UNKNOWN_GROUP";
        }
        variant.size = action.size();
        return "200";
    }

    long getSellable(int product, String location) {
        return Math.max(
                getAvailable(product, location) - (location.equals("main") ? getProduct(product).safetyStock : 0), 0);
    }

    long getAvailable(int product, String location) {
        return OrderInvariants.deriveLevels(product, location, getProduct(product).ledger, listOrders())
                .available();
    }

    ShopStateSnapshot createSnapshot() {
        return new ShopStateSnapshot(
                IntStream.range(0, products.size())
                        .mapToObj(this::createProductSnapshot)
                        .toList(),
                listOrders());
    }

    private List<ShopStateSnapshot.Order> listOrders() {
        return orders.values().stream()
                .map(ReferenceOrder::toSnapshot)
                .sorted(Comparator.comparingInt(ShopStateSnapshot.Order::key))
                .toList();
    }

    private long getBackordered(int product) {
        return OrderInvariants.sumBackordered(product, listOrders());
    }

    private ShopStateSnapshot.Product createProductSnapshot(int number) {
        ReferenceProduct product = getProduct(number);
        Long stock = number == ShopStateSnapshot.UNTRACKED
                ? null
                : LOCATIONS.stream()
                        .mapToLong(location -> countSellableSets(number, location))
                        .sum();
        String listed = stock == null || stock > 0
                ? "ON_SALE"
                : product.backorderLimit > getBackordered(number) ? "BACKORDER" : "SOLD_OUT";
        return new ShopStateSnapshot.Product(
                product.discontinued ? "DISCONTINUED" : product.draft ? "DRAFT" : listed,
                product.price,
                stock,
                LOCATIONS.stream()
                        .collect(toMap(
                                location -> location,
                                location ->
                                        OrderInvariants.deriveLevels(number, location, product.ledger, listOrders()))),
                getBackordered(number),
                product.outstanding.values().stream().mapToLong(Long::longValue).sum(),
                product.safetyStock,
                product.size,
                product.ledger);
    }

    private long countSellableSets(int number, String location) {
        return ShopStateSnapshot.getComponents(number).entrySet().stream()
                .mapToLong(component -> component.getKey() == number || isOnSale(component.getKey())
                        ? getSellable(component.getKey(), location) / component.getValue()
                        : 0)
                .min()
                .orElseThrow();
    }
}
