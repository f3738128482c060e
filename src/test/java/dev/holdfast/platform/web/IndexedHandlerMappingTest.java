package dev.holdfast.platform.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.util.ServletRequestPathUtils;

class IndexedHandlerMappingTest {
    private final IndexedHandlerMapping mapping = new IndexedHandlerMapping();

    @BeforeEach
    void registerMappings() throws NoSuchMethodException {
        for (String pattern : List.of(
                "/orders", "/orders/pick-list", "/orders/{id}", "/orders/{id}/payments", "/v3/api-docs", "/2fa")) {
            mapping.registerMapping(
                    RequestMappingInfo.paths(pattern).build(), new Object(), Object.class.getMethod("toString"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/orders, /orders,",
        "/orders/pick-list, /orders/pick-list,",
        "/2fa, /2fa,",
        "/orders/17, /orders/{id}, 17",
        "/orders/east, /orders/{id}, east",
        "/orders/a1a2f5e4-6296-7000-9f5c-25f4d9ff51ae/payments, /orders/{id}/payments, a1a2f5e4-6296-7000-9f5c-25f4d9ff51ae",
        "/3fa,,",
        "/orders/17/18,,"
    })
    void selectsThePatternThatMatchesThePath(String path, String expectedPattern, String expectedId) throws Exception {
        var request = new MockHttpServletRequest("GET", path);
        ServletRequestPathUtils.parseAndCache(request);

        assertThat(mapping.getHandler(request) != null).isEqualTo(expectedPattern != null);

        assertThat(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE))
                .isEqualTo(expectedPattern);
        if (expectedId != null) {
            assertThat(request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE))
                    .isEqualTo(Map.of("id", expectedId));
        }
    }
}
