package dev.holdfast.platform.error;

import java.util.List;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.accept.HeaderContentNegotiationStrategy;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * Treats {@code Accept: application/problem+json} as accepting JSON too. A generated client sends that header when an
 * operation's only bodies are problems, as with a DELETE, and would otherwise get 406.
 */
@Configuration(proxyBeanMethods = false)
class ProblemNegotiationConfiguration implements WebMvcConfigurer {
    private static final List<MediaType> PROBLEM_ONLY = List.of(MediaType.APPLICATION_PROBLEM_JSON);
    private static final List<MediaType> JSON_OR_PROBLEM =
            List.of(MediaType.APPLICATION_JSON, MediaType.APPLICATION_PROBLEM_JSON);

    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        var headerStrategy = new HeaderContentNegotiationStrategy();
        negotiation.strategies(List.of(request -> {
            List<MediaType> acceptedTypes = headerStrategy.resolveMediaTypes(request);
            return acceptedTypes.equals(PROBLEM_ONLY) ? JSON_OR_PROBLEM : acceptedTypes;
        }));
    }
}
