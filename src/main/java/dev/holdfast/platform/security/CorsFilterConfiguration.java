package dev.holdfast.platform.security;

import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.error.InvalidConfigurationException;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.filter.CorsFilter;

/** Lets pages on the listed origins call the API, apart from the back office, whose key belongs in no shop's page. */
@Configuration(proxyBeanMethods = false)
class CorsFilterConfiguration {
    private static final Pattern ORIGIN = Pattern.compile("[a-z][a-z0-9+.-]*://[^/?#@*\\s]+/?");

    /** The first filter, so that a page can read every rejection too, overload included. */
    @Bean
    FilterRegistrationBean<CorsFilter> cors(HoldfastProperties settings) {
        CorsConfiguration rules = createRules(settings.corsOrigins());
        var filter = new FilterRegistrationBean<>(
                new CorsFilter(request -> isCorsApplicable(rules, request) ? rules : null));
        filter.setOrder(Ordered.HIGHEST_PRECEDENCE);
        filter.addUrlPatterns("/api/*");
        filter.setEnabled(!settings.corsOrigins().isEmpty());
        return filter;
    }

    static CorsConfiguration createRules(List<String> origins) {
        for (String origin : origins) {
            if (!ORIGIN.matcher(origin).matches()) {
                throw new InvalidConfigurationException(
                        "HOLDFAST_CORS_ORIGINS has " + origin + ", which is not an origin.",
                        "List each one in full and without a path, such as https://shop.example.");
            }
        }
        CorsConfiguration rules = new CorsConfiguration();
        rules.setAllowedOrigins(origins);
        rules.setAllowedMethods(List.of("GET", "HEAD", "POST", "PUT", "DELETE"));
        rules.addAllowedHeader(CorsConfiguration.ALL);
        rules.setExposedHeaders(List.of(HttpHeaders.LOCATION, HttpHeaders.RETRY_AFTER, HttpHeaders.WWW_AUTHENTICATE));
        rules.setMaxAge(Duration.ofHours(1));
        return rules;
    }

    /** Other origins get no headers, but no rejection either: behind a proxy, Holdfast's own pages look foreign too. */
    private static boolean isCorsApplicable(CorsConfiguration rules, HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return !request.getServletPath().startsWith("/api/v1/admin/")
                && (origin == null || rules.checkOrigin(origin) != null);
    }
}
