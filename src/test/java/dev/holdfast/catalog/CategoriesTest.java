package dev.holdfast.catalog;

import static dev.holdfast.support.ApiClient.toJson;
import static dev.holdfast.support.ConcurrentRunner.countOutcomes;
import static dev.holdfast.support.ShopApiFixture.createProductBody;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CategoriesTest extends AbstractIntegrationTest {
    @Test
    void aNewOrChangedCategoryIsVisibleImmediately() {
        long home = shop.createCategory("Home", null);
        assertThat(getCategory(home).get("parentId").isNull()).isTrue();
        long kitchen = shop.createCategory("Kitchen", null);
        assertThat(getCategory(kitchen).get("name").asString()).isEqualTo("Kitchen");

        admin.put(getCategoryPath(kitchen), Map.of("name", "주방", "parentId", home))
                .expectStatus(200);

        assertThat(getCategory(kitchen).get("name").asString()).isEqualTo("주방");
        assertThat(getCategory(kitchen).get("parentId").asLong()).isEqualTo(home);
    }

    @Test
    void aCategoryIncludesTheProductsOfItsDescendants() {
        long home = shop.createCategory("Home", null);
        long kitchen = shop.createCategory("Kitchen", home);
        long mugs = shop.createCategory("Mugs", kitchen);
        TestProduct rug = shop.createProduct(Map.of("categoryId", home));
        TestProduct mug = shop.createProduct(Map.of("categoryId", mugs));

        assertThat(listSkus(home)).containsExactly(rug.sku(), mug.sku());
        assertThat(listSkus(kitchen)).containsExactly(mug.sku());

        admin.put(getCategoryPath(kitchen), Map.of("name", "Kitchen")).expectStatus(200);

        assertThat(listSkus(home)).containsExactly(rug.sku());
    }

    @Test
    void aCategoryCannotBeItsOwnAncestor() {
        long home = shop.createCategory("Home", null);
        long mugs = shop.createCategory("Mugs", shop.createCategory("Kitchen", home));

        moveCategory(home, home).expectInvalid("parentId");
        moveCategory(home, mugs).expectInvalid("parentId");
    }

    @Test
    void twoSimultaneousMovesCannotMakeACycle() {
        for (int round = 0; round < 10; round++) {
            long[] pair = {shop.createCategory("Left", null), shop.createCategory("Right", null)};

            assertThat(countOutcomes(ConcurrentRunner.runConcurrently(2, n -> moveCategory(pair[n], pair[1 - n]))))
                    .containsOnly(entry("200", 1L), entry("400 INVALID_REQUEST", 1L));
        }
    }

    @Test
    void aCategoryIsDeletedOnlyOnceNothingUsesIt() {
        long home = shop.createCategory("Home", null);
        long kitchen = shop.createCategory("Kitchen", home);
        TestProduct mug = shop.createProduct(Map.of("categoryId", kitchen));

        admin.delete(getCategoryPath(home)).expectProblem(409, "CATEGORY_IN_USE");
        admin.delete(getCategoryPath(kitchen)).expectProblem(409, "CATEGORY_IN_USE");

        admin.patch(mug.getAdminPath(), toJson("{'categoryId': null}")).expectStatus(200);
        admin.delete(getCategoryPath(kitchen)).expectStatus(204);
        admin.delete(getCategoryPath(home)).expectStatus(204);
        assertThat(anonymous.listAll("/categories"))
                .extracting(ShopApiFixture::getId)
                .doesNotContain("" + home, "" + kitchen);
    }

    @Test
    void anUnknownCategoryIs422InABodyAnd404InThePath() {
        long unknown = Long.MAX_VALUE;

        admin.post("/admin/products", withField(createProductBody(), "categoryId", unknown))
                .expectProblem(422, "UNKNOWN_CATEGORY");
        admin.patch(shop.createProduct(1).getAdminPath(), Map.of("categoryId", unknown))
                .expectProblem(422, "UNKNOWN_CATEGORY");
        admin.post("/admin/categories", Map.of("name", "Mugs", "parentId", unknown))
                .expectProblem(422, "UNKNOWN_CATEGORY");
        admin.put(getCategoryPath(unknown), Map.of("name", "Mugs")).expectProblem(404, "NOT_FOUND");
        admin.delete(getCategoryPath(unknown)).expectProblem(404, "NOT_FOUND");
    }

    @Test
    void aCategoryNeedsAName() {
        admin.post("/admin/categories", Map.of()).expectInvalid("name");
        admin.post("/admin/categories", Map.of("name", " ")).expectInvalid("name");
    }

    private ApiResponse moveCategory(long category, long parent) {
        return admin.put(getCategoryPath(category), Map.of("name", "Moved", "parentId", parent));
    }

    private JsonNode getCategory(long category) {
        return anonymous.listAll("/categories").stream()
                .filter(each -> each.get("id").asLong() == category)
                .findFirst()
                .orElseThrow();
    }

    private Stream<String> listSkus(long category) {
        return anonymous.listAll("/products?categoryId={}", category).stream()
                .map(product -> product.get("sku").asString());
    }

    private static String getCategoryPath(long category) {
        return "/admin/categories/" + category;
    }
}
