package dev.holdfast.platform.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

class DenyByDefaultTest extends AbstractIntegrationTest {
    @Autowired
    @Qualifier("requestMappingHandlerMapping")
    private RequestMappingHandlerMapping handlers;

    /** The handler is a class of the JDK, as a library's endpoint would be foreign to this project. */
    @ParameterizedTest
    @ValueSource(strings = {"/library-endpoint", "/api/v1/orders/1/library-endpoint"})
    void handlerWithoutAnAccessRuleIsDeniedToEveryCaller(String path) throws NoSuchMethodException {
        var mapping = RequestMappingInfo.paths(path)
                .options(handlers.getBuilderConfiguration())
                .build();
        var callCount = new AtomicInteger();
        handlers.registerMapping(mapping, callCount, AtomicInteger.class.getMethod("incrementAndGet"));
        try {
            anonymous.withRootPath().get(path).expectProblem(401, "UNAUTHENTICATED");
            admin.withRootPath().get(path).expectProblem(403, "FORBIDDEN");
        } finally {
            handlers.unregisterMapping(mapping);
        }

        assertThat(callCount).hasValue(0);
    }

    @Test
    void invalidTokenIsIgnoredOnAPublicPath() {
        anonymous.withToken("not-a-key").get("/products").expectStatus(200);
        anonymous.withToken("not-a-key").withRootPath().get("/actuator/health").expectStatus(200);
    }
}
