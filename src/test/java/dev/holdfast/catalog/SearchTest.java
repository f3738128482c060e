package dev.holdfast.catalog;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest extends AbstractIntegrationTest {
    private long category;

    @BeforeEach
    void createSearchCategory() {
        category = shop.createCategory("Searched", null);
    }

    @Test
    void everyWordMustBePartOfTheNameWhateverItsCase() {
        createProducts("Blue Teapot", "Blue Jug", "Red Teapot");

        assertThat(searchProducts("TEAPOT")).containsExactly("Blue Teapot", "Red Teapot");
        assertThat(searchProducts(" pot  blue ")).containsExactly("Blue Teapot");
        assertThat(searchProducts("green pot")).isEmpty();
    }

    @Test
    void aWordMayBePartOfTheSkuInstead() {
        createProducts("Teapot");
        shop.createProduct(Map.of("sku", createUniqueName("XQZ"), "name", "Small Teapot", "categoryId", category));

        assertThat(searchProducts("xqz teapot")).containsExactly("Small Teapot");
    }

    @ParameterizedTest
    @CsvSource({
        "머그, 파란 머그컵",
        "컵 파란, 파란 머그컵",
        "잔, 찻잔 세트",
        "茶碗, 青い茶碗",
        "ЧАЙНИК, Синий чайник",
        "CRÈME, Pot à crème",
        "🙂, Happy 🙂"
    })
    void searchWorksInAnyScript(String searchText, String expectedName) {
        createProducts("파란 머그컵", "찻잔 세트", "青い茶碗", "Синий чайник", "Pot à crème", "Happy 🙂", "Sad 🙁");

        assertThat(searchProducts(searchText)).containsExactly(expectedName);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%", "_", "\\", "!", "'"})
    void punctuationMatchesOnlyItself(String punctuation) {
        createProducts("Plain", "Odd" + punctuation + "one");

        assertThat(searchProducts(punctuation)).containsExactly("Odd" + punctuation + "one");
    }

    @Test
    void aRenamedProductIsFoundOnlyByItsNewName() {
        TestProduct item = shop.createProduct(Map.of("name", "Teapot", "categoryId", category));
        assertThat(searchProducts("teapot")).hasSize(1);

        admin.patch(item.getAdminPath(), Map.of("name", "Kettle")).expectStatus(200);

        assertThat(searchProducts("teapot")).isEmpty();
        assertThat(searchProducts("kettle")).containsExactly("Kettle");
    }

    @Test
    void aSearchAcrossManySignatureBlocksFindsWhatAScanDoes() {
        var random = new Random(1);
        List<String> names = Stream.generate(() -> random.ints(5, 0, 12)
                        .mapToObj(index -> "" + "qrstuv가나다라마바".charAt(index))
                        .collect(joining()))
                .limit(300)
                .toList();
        createProducts(names.toArray(String[]::new));

        for (String name : names.subList(0, 30)) {
            String part = name.substring(1, 2 + random.nextInt(4));
            // The SKU is searched too, and has a "u".
            if (!part.equals("u")) {
                assertThat(searchProducts(part))
                        .as(part)
                        .containsExactlyElementsOf(names.stream()
                                .filter(other -> other.contains(part))
                                .toList());
            }
        }
    }

    private void createProducts(String... names) {
        for (String name : names) {
            shop.createProduct(Map.of("name", name, "categoryId", category));
        }
    }

    private Stream<String> searchProducts(String searchText) {
        return anonymous.listAll("/products?categoryId={}&q={}", category, searchText).stream()
                .map(product -> product.get("name").asString());
    }
}
