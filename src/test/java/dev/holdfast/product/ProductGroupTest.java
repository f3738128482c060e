package dev.holdfast.product;

import static dev.holdfast.support.ShopApiFixture.createProductBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ProductGroupTest extends AbstractIntegrationTest {
    private final String code = createUniqueName("Tee");

    @BeforeEach
    void createGroup() {
        admin.post("/admin/product-groups", Map.of("code", code, "name", "Café " + code))
                .expectStatus(201);
    }

    @Test
    void anyoneSeesAGroupWithItsListedVariants() {
        TestProduct small = createVariant("S", Map.of("price", 900, "stock", 2, "imageUrl", "/tee.png"));
        TestProduct large = createVariant("L", Map.of("price", 1_100));
        createVariant("XL", Map.of("price", 5, "draft", true));

        JsonNode group = anonymous
                .get("/product-groups/{}", code.toLowerCase(Locale.ROOT))
                .expectStatus(200);

        assertThat(Stream.of("code", "imageUrl", "minPrice", "maxPrice")
                        .map(field -> group.required(field).asString()))
                .containsExactly(code, "/tee.png", "900", "1100");
        assertThat(group.required("variants"))
                .map(variant -> "%s %s %s %s"
                        .formatted(
                                variant.required("id"),
                                variant.requiredAt("/options/size").asString(),
                                getStatus(variant),
                                variant.required("stock")))
                .containsExactly(small.id() + " S ON_SALE 2", large.id() + " L SOLD_OUT 0");
        assertThat(anonymous.listAll("/product-groups?q={}", "cafe " + code)).containsExactly(group);
        assertThat(admin.get("/admin/product-groups/{}", code).expectStatus(200).required("variants"))
                .hasSize(3);
    }

    @Test
    void groupsAreFilteredByTheirVariants() {
        anonymous.get("/product-groups/{}", code).expectProblem(404, "NOT_FOUND");
        long category = shop.createCategory("Tops", null);
        TestProduct variant = createVariant("S", Map.of("categoryId", category));
        assertThat(listCodes("inStock=true&categoryId=" + category)).isEmpty();
        assertThat(listCodes("inStock=false&categoryId=" + category)).containsExactly(code);

        shop.receiveStock(variant, 1, "main");

        assertThat(listCodes("inStock=true&categoryId=" + category)).containsExactly(code);
        assertThat(listCodes("inStock=false&categoryId=" + category)).isEmpty();
        assertThat(listCodes("q=" + variant.sku())).containsExactly(code);
    }

    @Test
    void eachWordOfASearchIsInTheGroupOrInOneVariant() {
        String color = createUniqueName("Teal");
        String fabric = createUniqueName("Linen");
        createVariant("S", Map.of("name", color));
        createVariant("M", Map.of("name", fabric));

        assertThat(listCodes("q=" + code)).containsExactly(code);
        assertThat(listCodes("q=" + color + "+cafe")).containsExactly(code);
        assertThat(listCodes("q=cafe+" + fabric)).containsExactly(code);
        assertThat(listCodes("q=" + color + "+" + fabric)).isEmpty();
        assertThat(listCodes("q=" + createUniqueName("Wool"))).isEmpty();
    }

    @Test
    void ofConcurrentVariantsWithTheSameOptionsOneIsCreated() {
        var responses = ConcurrentRunner.runConcurrently(
                4, n -> sendVariant(Map.of(n % 2 == 0 ? "size" : "Size", n < 2 ? "m" : " M")));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 1L, "409 OPTIONS_TAKEN", 3L));
        sendVariant(Map.of("size", "M")).expectProblem(409, "OPTIONS_TAKEN");
    }

    @Test
    void aGroupIsDeletedOnlyWhenItHasNoVariants() {
        TestProduct variant = createVariant("S", Map.of());
        admin.post("/admin/product-groups", Map.of("code", code.toUpperCase(Locale.ROOT), "name", "Other"))
                .expectProblem(409, "GROUP_TAKEN");
        assertThat(admin.put("/admin/product-groups/" + code, Map.of("name", "Shirt"))
                        .expectStatus(200)
                        .required("name")
                        .asString())
                .isEqualTo("Shirt");

        admin.delete("/admin/product-groups/" + code).expectProblem(409, "GROUP_IN_USE");
        admin.patch(variant.getAdminPath(), withField(Map.of(), "groupCode", null))
                .expectStatus(200);
        admin.delete("/admin/product-groups/" + code).expectStatus(204);

        sendVariant(Map.of("size", "S")).expectProblem(422, "UNKNOWN_GROUP");
    }

    private TestProduct createVariant(String size, Map<String, ?> fields) {
        return shop.createProduct(withField(
                withField(fields, "groupCode", code.toUpperCase(Locale.ROOT)), "options", Map.of("size", size)));
    }

    private ApiResponse sendVariant(Map<String, String> options) {
        return admin.post(
                "/admin/products", withField(withField(createProductBody(), "groupCode", code), "options", options));
    }

    private List<String> listCodes(String query) {
        return anonymous.listAll("/product-groups?" + query).stream()
                .map(group -> group.required("code").asString())
                .toList();
    }
}
