package dev.holdfast.inventory;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.inventory.strategy.OptimisticLockStrategy;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;

/** Another transaction changes a row between the load and the write of a transaction that holds no lock. */
class InventoryVersionTest extends AbstractIntegrationTest {
    @Autowired
    private InventoryService service;

    @Autowired
    private InventoryRepository inventory;

    /** Hibernate flushes the smaller count. The larger goes through the set-based statement. */
    @ParameterizedTest
    @ValueSource(ints = {1, InventoryRepository.MAX_ROWS_PER_FLUSH + 1})
    void staleWriteIsAConflictAndChangesNoRow(int productCount) {
        List<TestProduct> items = Stream.generate(() -> shop.createProduct(10))
                .limit(productCount)
                .toList();
        Set<Long> ids = items.stream().map(TestProduct::id).collect(toSet());
        Function<InventoryUnitOfWork, InventoryUnitOfWork> reserveAfterAnotherOrder = stock -> {
            shop.placeOrder(items.getLast().withQuantity(3));
            ids.forEach(id -> stock.reserveStock(id, LocationService.MAIN, 1));
            return stock;
        };

        assertThatThrownBy(() -> service.execute(
                        new InventoryTransaction<>(
                                StockAccessRequest.forExactLevels(ids), reserveAfterAnotherOrder, _ -> {}),
                        new OptimisticLockStrategy(inventory)))
                .matches(failure -> SqlErrorCategory.of(failure) == SqlErrorCategory.CONFLICT);

        shop.assertStock(items.getLast(), 7, 3, 0);
        items.subList(0, productCount - 1).forEach(item -> shop.assertStock(item, 10, 0, 0));
    }
}
