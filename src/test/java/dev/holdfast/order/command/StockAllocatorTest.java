package dev.holdfast.order.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.order.LinePrice;
import dev.holdfast.order.OrderedProduct;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.StockComponent;
import dev.holdfast.platform.error.ApiException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StockAllocatorTest {
    private static final List<String> LOCATIONS = List.of("main", "east");

    /** By product id and location. */
    private static final Map<String, Long> STOCK = Map.of("1 main", 5L, "1 east", 3L, "2 east", 2L, "4 main", 1L);

    @Test
    void usesTheFirstLocationThatHasEverything() {
        assertThat(allocateItems(createRequestedItem(1, 2))).containsExactly("1: 2 main");
        assertThat(allocateItems(createRequestedItem(1, 2), createRequestedItem(2, 1)))
                .containsExactly("1: 2 east", "2: 1 east");
    }

    @Test
    void splitsByPriorityWhenNoLocationHasEverything() {
        assertThat(allocateItems(createRequestedItem(1, 7), createRequestedItem(2, 2)))
                .containsExactly("1: 5 main", "1: 2 east", "2: 2 east");
    }

    @Test
    void listsEveryShortage() {
        assertThatThrownBy(() ->
                        allocateItems(createRequestedItem(1, 9), createRequestedItem(2, 2), createRequestedItem(3, 1)))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        rejection -> assertThat(rejection.getProperties())
                                .containsEntry(
                                        "shortages",
                                        List.of(
                                                new StockAllocator.Shortage(1, "SKU-1", 9, 8),
                                                new StockAllocator.Shortage(3, "SKU-3", 1, 0))));
    }

    @Test
    void backordersWhatNoLocationHasUpToTheCapacity() {
        assertThat(allocateItems(createRequestedItem(4, 3))).containsExactly("4: 1 main", "4: 2 ");
        assertThatThrownBy(() -> allocateItems(createRequestedItem(4, 4))).hasMessageContaining("has 3 available");
    }

    @Test
    void aBundleTakesWholeSetsFromOneLocationBeforeItsComponentsAreAllocated() {
        var bundle = new OrderedProduct(
                9, "SET", "Set", true, List.of(new StockComponent(1, "SKU-1", 1), new StockComponent(2, "SKU-2", 1)));

        assertThat(allocateItems(createRequestedItem(1, 6), new RequestedItem(bundle, List.of(), 2, LinePrice.ZERO)))
                .containsExactly("1: 5 main", "1: 1 east", "9: 2 east");
        assertThatThrownBy(() -> allocateItems(
                        createRequestedItem(2, 1), new RequestedItem(bundle, List.of(), 2, LinePrice.ZERO)))
                .hasMessageContaining("SKU-2 has 0 available");
    }

    private static RequestedItem createRequestedItem(long productId, long quantity) {
        return new RequestedItem(
                new OrderedProduct(productId, "SKU-" + productId, "Mug", true, null),
                List.of(),
                quantity,
                LinePrice.ZERO);
    }

    private static List<String> allocateItems(RequestedItem... items) {
        return StockAllocator.allocate(List.of(items), new FixedAvailability(), true).stream()
                .flatMap(line -> line.getAllocations().stream()
                        .map(allocation ->
                                line.getProductId() + ": " + allocation.getQuantity() + " " + allocation.getLocation()))
                .toList();
    }

    private static final class FixedAvailability implements ProductPort.StockAvailability {
        @Override
        public List<String> getLocations() {
            return LOCATIONS;
        }

        @Override
        public long getSellableQuantity(long productId, String location) {
            return STOCK.getOrDefault(productId + " " + location, 0L);
        }

        @Override
        public long getBackorderCapacity(long productId) {
            return productId == 4 ? 2 : 0;
        }
    }
}
