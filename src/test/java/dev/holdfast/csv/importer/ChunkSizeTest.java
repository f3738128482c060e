package dev.holdfast.csv.importer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChunkSizeTest {
    @ParameterizedTest
    @CsvSource({"1,1,1000", "1,50,1000", "1,500,100", "4,4,250", "200,200,5", "5000,2,1"})
    void moreLocationsMeanFewerRows(int entriesPerRow, int locationCount, int expectedRows) {
        assertThat(ChunkSize.calculateMaxRows(entriesPerRow, locationCount)).isEqualTo(expectedRows);
    }
}
