package dev.holdfast.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionalRequestTest extends AbstractIntegrationTest {
    @ParameterizedTest
    @CsvSource({"PATCH, ''", "DELETE, ''", "POST, /relist"})
    void changeNeedsTheCurrentStrongTag(String method, String suffix) {
        String path = shop.createProduct(1).getAdminPath();
        String staleTag = admin.get(path).getHeader("ETag");
        String currentTag = admin.patch(path, Map.of("price", 1)).getHeader("ETag");
        Object body = method.equals("PATCH") ? Map.of("price", 2) : null;

        for (String tag : List.of(staleTag, "W/" + currentTag)) {
            admin.withHeader("If-Match", tag).send(method, path + suffix, body).expectProblem(412, "STALE_EDIT");
        }

        assertThat(admin.get(path).getHeader("ETag")).isEqualTo(currentTag);
        assertThat(admin.withHeader("If-Match", currentTag)
                        .send(method, path + suffix, body)
                        .status())
                .isIn(200, 204);
    }
}
