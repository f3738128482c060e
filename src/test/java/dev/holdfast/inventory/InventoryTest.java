package dev.holdfast.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.platform.error.ApiException;
import org.junit.jupiter.api.Test;

class InventoryTest {
    private final Inventory inventory = new Inventory(1, "main", new StockLevel(10, 0, 0, 0, 0), 0, 1);

    @Test
    void unitsMoveFromAvailableToReservedToCommittedAndOut() {
        inventory.reserve(4);
        inventory.commitReservation(3);
        inventory.ship(2);

        assertThat(inventory.getLevel()).isEqualTo(new StockLevel(6, 1, 1, 0, 0));
    }

    @Test
    void neverAllocatesMoreThanIsAvailable() {
        inventory.reserve(2);

        assertThatThrownBy(() -> inventory.reserve(9)).isInstanceOf(StockStateConflictException.class);
        assertThatThrownBy(() -> inventory.commitReservation(3)).isInstanceOf(StockStateConflictException.class);
        assertThatThrownBy(() -> inventory.ship(1)).isInstanceOf(StockStateConflictException.class);
        assertThatThrownBy(() -> inventory.applyAdjustment(-9)).isInstanceOf(ApiException.class);
        assertThat(inventory.getLevel()).isEqualTo(new StockLevel(8, 2, 0, 0, 0));
    }

    @Test
    void countBelowTheAllocatedUnitsIsAShortfallThatArrivalsCoverFirst() {
        inventory.reserve(6);

        inventory.applyCount(4);
        assertThat(inventory.getLevel()).isEqualTo(new StockLevel(0, 6, 0, 2, 0));

        inventory.releaseReservation(1);
        inventory.applyAdjustment(3);
        assertThat(inventory.getLevel()).isEqualTo(new StockLevel(2, 5, 0, 0, 0));
    }

    @Test
    void changesThatCancelOutAreNoModification() {
        inventory.reserve(1);
        assertThat(inventory.isModified()).isTrue();

        inventory.releaseReservation(1);
        assertThat(inventory.isModified()).isFalse();
    }
}
