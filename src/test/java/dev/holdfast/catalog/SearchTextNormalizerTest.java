package dev.holdfast.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.catalog.search.SearchTextNormalizer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTextNormalizerTest {
    /** The text is stored, so a change needs a migration. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            A-1  | Mug (red), 5-pack    | ^a1 mug red 5pack -(),^
            A_1  | 100% `wool` +$       | ^a_1 100% wool +$ `^
            B    | 머그、컵。           | ^b 머그컵 ,.^
            B    | Café 😀 𐄀𐄀          | ^b cafe 😀  𐄀^
            """)
    void punctuationFollowsTheWordsOnce(String sku, String name, String expectedText) {
        assertThat(SearchTextNormalizer.createSearchText(sku, name, null)).isEqualTo(expectedText);
    }
}
