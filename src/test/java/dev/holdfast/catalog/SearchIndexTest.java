package dev.holdfast.catalog;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Searches that span many blocks of the index. */
class SearchIndexTest extends AbstractIntegrationTest {
    @Test
    void everyMatchIsFoundOnceAcrossBlocksAndPages() {
        String prefix = createUniqueName("idx");
        admin.withHeader("Content-Type", "text/csv")
                .post(
                        "/admin/imports/products",
                        IntStream.range(0, 2_500)
                                .mapToObj(n ->
                                        "%s-%d,%s,1.00,1\n".formatted(prefix, n, n % 700 == 0 ? "고양이찻잔세트" : "Plain"))
                                .collect(joining("", "sku,name,price,stock\n", "")))
                .expectStatus(200);

        assertThat(anonymous.listAll("/products?limit=500&q={}", prefix))
                .map(ShopApiFixture::getId)
                .hasSize(2_500)
                .doesNotHaveDuplicates();
        for (String query : List.of("찻잔", "잔", "이찻잔세")) {
            assertThat(anonymous.listAll("/products?limit=3&q={}", query + " " + prefix))
                    .as(query)
                    .hasSize(4);
        }
    }

    @Test
    void concurrentRenamesInOneBlockAreAllFound() {
        List<TestProduct> items =
                Stream.generate(() -> shop.createProduct(1)).limit(8).toList();

        List<String> names = ConcurrentRunner.runConcurrently(
                8,
                n -> admin.patch(items.get(n).getAdminPath(), Map.of("name", createUniqueName("renamed")))
                        .expectStatus(200)
                        .required("name")
                        .asString());

        assertThat(names)
                .allSatisfy(name ->
                        assertThat(anonymous.listAll("/products?q={}", name)).hasSize(1));
    }
}
