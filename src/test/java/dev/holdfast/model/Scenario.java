package dev.holdfast.model;

import static net.jqwik.api.Arbitraries.frequency;
import static net.jqwik.api.Arbitraries.frequencyOf;
import static net.jqwik.api.Arbitraries.just;
import static net.jqwik.api.Combinators.combine;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;

/**
 * Two orders with one idempotency key, a {@code setup} that takes the order some way through its life cycle, and further
 * actions. Values come from small sets and most actions target the newest order, so that actions conflict often.
 */
record Scenario(Action.Place order, Action.Place duplicate, List<Action> setup, List<Action> actions) {
    private static final Arbitrary<Integer> PRODUCT = Arbitraries.of(
            IntStream.range(0, ShopStateSnapshot.PRODUCTS).boxed().toList());
    private static final Arbitrary<Integer> STOCKED_PRODUCT =
            Arbitraries.of(0, 1, ShopStateSnapshot.BACKORDERABLE, ShopStateSnapshot.COUPON);
    private static final Arbitrary<Integer> HOURS = Arbitraries.of(1, 2);
    private static final Arbitrary<Boolean> MOSTLY_TRUE = chooseWeighted(true, false);

    static Arbitrary<List<Scenario>> generateScenarios(int count) {
        return combine(IntStream.range(0, count)
                        .mapToObj(Scenario::generateScenario)
                        .toList())
                .as(List::copyOf);
    }

    Stream<Action> streamActions() {
        return Stream.of(List.<Action>of(order, duplicate), setup, actions).flatMap(List::stream);
    }

    private static Arbitrary<Scenario> generateScenario(int key) {
        return combine(generatePlacement(key), generatePlacement(key), generateSetup(key))
                .flatAs((order, duplicate, setup) -> {
                    int staffWeight = setup.isEmpty() ? 1 : 12;
                    return frequencyOf(
                                    Tuple.of(6, generateAction(key)),
                                    Tuple.of(3, generateStockAction()),
                                    Tuple.of(2, generateCatalogAction()),
                                    Tuple.of(staffWeight, generateOrderAction(order)))
                            .list()
                            .ofMinSize(5)
                            .ofMaxSize(13)
                            .flatMap(actions -> insertRetries(order, actions))
                            .map(actions -> new Scenario(order, duplicate, setup, actions));
                });
    }

    private static Arbitrary<List<Action>> generateSetup(int key) {
        var payAll = new Action.Pay(key, key + "a", 0, false, true);
        var payPart = new Action.Pay(key, key + "c", 0, true, true);
        var payRest = new Action.Pay(key, key + "a", -Action.Pay.PART, false, true);
        return frequency(
                Tuple.of(4, List.of()),
                Tuple.of(1, List.of(payPart)),
                Tuple.of(2, List.of(payAll)),
                Tuple.of(2, List.of(payPart, payRest)),
                Tuple.of(2, List.of(payAll, new Action.Ship(key))));
    }

    /** Clients and payment providers retry requests, sometimes after a delay. */
    private static Arbitrary<List<Action>> insertRetries(Action order, List<Action> actions) {
        return Arbitraries.of(Stream.concat(Stream.of(order), actions.stream()).toList())
                .list()
                .ofMaxSize(2)
                .map(repeats ->
                        Stream.concat(actions.stream(), repeats.stream()).toList());
    }

    private static Arbitrary<Action> generateAction(int key) {
        Arbitrary<Integer> order = frequency(Tuple.of(3, key), Tuple.of(1, Math.max(key - 1, 0)));
        return frequencyOf(
                Tuple.of(
                        14,
                        combine(
                                        order,
                                        Arbitraries.of(key + "a", key + "b"),
                                        frequency(Tuple.of(6, 0L), Tuple.of(1, 1L), Tuple.of(1, -Action.Pay.PART)),
                                        chooseWeighted(false, true),
                                        MOSTLY_TRUE)
                                .as(Action.Pay::new)),
                Tuple.of(
                        5,
                        combine(order, Arbitraries.of(true, false).injectNull(0.3), MOSTLY_TRUE)
                                .as(Action.Cancel::new)),
                Tuple.of(5, order.map(Action.Ship::new)),
                Tuple.of(3, combine(order, HOURS).as(Action.Hold::new)),
                Tuple.of(2, just(new Action.AdvanceClock())),
                Tuple.of(2, order.flatMap(Scenario::generatePlacement)),
                Tuple.of(
                        2,
                        combine(order, just("RECEIPT"), STOCKED_PRODUCT, Arbitraries.of(1L, 5L))
                                .as(Action.MoveStock::new)),
                Tuple.of(
                        3,
                        combine(order, just("ADJUSTMENT"), STOCKED_PRODUCT, Arbitraries.of(2L, -1L, -4L, -8L))
                                .as(Action.MoveStock::new)),
                Tuple.of(2, combine(PRODUCT, Arbitraries.of(0L, 100L, 250L)).as(Action.Reprice::new)),
                Tuple.of(1, PRODUCT.map(Action.Discontinue::new)),
                Tuple.of(2, PRODUCT.map(Action.Relist::new)));
    }

    private static Arbitrary<Action> generateOrderAction(Action.Place placement) {
        Arbitrary<Integer> order = just(placement.key());
        Arbitrary<Integer> product = frequencyOf(
                Tuple.of(5, Arbitraries.of(placement.lines()).map(Action.Line::product)), Tuple.of(1, PRODUCT));
        Arbitrary<Long> quantity = frequency(Tuple.of(6, 1L), Tuple.of(2, 2L), Tuple.of(1, 4L));
        Arbitrary<String> location = chooseWeighted("main", "East");
        return frequencyOf(
                Tuple.of(4, combine(order, product, quantity, location).as(OrderAction.CreateShipment::new)),
                Tuple.of(4, combine(order, product, quantity, location).as(OrderAction.Reallocate::new)),
                Tuple.of(
                        5,
                        combine(order, product, quantity, PRODUCT, MOSTLY_TRUE).as(OrderAction.Exchange::new)),
                Tuple.of(
                        6,
                        combine(
                                        order,
                                        Arbitraries.of(true, false),
                                        product,
                                        quantity,
                                        MOSTLY_TRUE,
                                        Arbitraries.of(0L, 150L).injectNull(0.85),
                                        just(0))
                                .as(OrderAction.Reverse::new)),
                Tuple.of(
                        4,
                        combine(order, chooseWeighted(70L, 500L), Arbitraries.of("GOODWILL", "CHARGEBACK"))
                                .as(OrderAction.CreateRefund::new)),
                Tuple.of(
                        8,
                        combine(order, Arbitraries.of("done", "void", "reopen"), Arbitraries.of("x", "y"))
                                .as(OrderAction.ChangeRefund::new)),
                Tuple.of(1, combine(order, Arbitraries.of("gift", "")).as(OrderAction.UpdateMetadata::new)));
    }

    private static Arbitrary<Action> generateStockAction() {
        Arbitrary<StockAction.ExpectStock> expected = combine(
                        Arbitraries.of(0, ShopStateSnapshot.BACKORDERABLE), Arbitraries.of(true, false))
                .as(StockAction.ExpectStock::new);
        Arbitrary<Integer> sequence = Arbitraries.of(1, 2, 3);
        return frequencyOf(
                Tuple.of(2, combine(STOCKED_PRODUCT, Arbitraries.of(0L, 2L)).as(StockAction.SetSafetyStock::new)),
                Tuple.of(2, combine(STOCKED_PRODUCT, sequence).as(StockAction.CountLate::new)),
                Tuple.of(4, expected.map(Action.class::cast)),
                Tuple.of(5, combine(expected, sequence).as(StockAction.ReceiveExpected::new)),
                Tuple.of(2, expected.map(StockAction.CloseExpected::new)));
    }

    private static Arbitrary<Action> generateCatalogAction() {
        return frequencyOf(
                Tuple.of(1, combine(PRODUCT, Arbitraries.of(true, false)).as(CatalogAction.SetDraft::new)),
                Tuple.of(
                        1,
                        Arbitraries.of(1L, ShopStateSnapshot.FIRST_BACKORDER_LIMIT)
                                .map(CatalogAction.SetBackorderLimit::new)),
                Tuple.of(3, just(new CatalogAction.CreateGroup())),
                Tuple.of(2, just(new CatalogAction.DeleteGroup())),
                Tuple.of(5, combine(PRODUCT, chooseWeighted("S", "M")).as(CatalogAction.MakeVariant::new)));
    }

    private static Arbitrary<Action.Place> generatePlacement(int key) {
        Arbitrary<List<Action.Line>> lines = combine(
                        PRODUCT, Arbitraries.of(1L, 2L, 3L, 4L), chooseWeighted(0L, 17L), chooseWeighted(0L, 23L))
                .as(Action.Line::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(2);
        return combine(
                        just(key),
                        lines,
                        Arbitraries.of(0L, 100L),
                        Arbitraries.of(0L, 0L, 31L, 130L),
                        just(200L).injectNull(0.85),
                        HOURS)
                .as(Action.Place::new);
    }

    private static <T> Arbitrary<T> chooseWeighted(T frequentValue, T rareValue) {
        return frequency(Tuple.of(4, frequentValue), Tuple.of(1, rareValue));
    }
}
