package dev.holdfast.platform.web;

import io.micrometer.observation.ObservationRegistry;
import jakarta.servlet.Filter;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.filter.CharacterEncodingFilter;
import org.springframework.web.filter.RequestContextFilter;
import org.springframework.web.filter.ServerHttpObservationFilter;
import org.springframework.web.servlet.resource.ResourceUrlEncodingFilter;

/** Spring Boot would run each of these for every order. */
@Configuration(proxyBeanMethods = false)
class DisabledFiltersConfiguration {
    /** The dispatcher sets the same thread-local state again, and no filter here reads it. */
    @Bean
    FilterRegistrationBean<RequestContextFilter> noRequestContextFilter() {
        return createDisabledRegistration(new RequestContextFilter());
    }

    /** The console's links work as they are written. */
    @Bean
    FilterRegistrationBean<ResourceUrlEncodingFilter> noResourceUrlEncodingFilter() {
        return createDisabledRegistration(new ResourceUrlEncodingFilter());
    }

    @Bean
    @ConditionalOnBooleanProperty(name = "management.observations.enable.http.server.requests", havingValue = false)
    FilterRegistrationBean<ServerHttpObservationFilter> noObservationFilter() {
        return createDisabledRegistration(new ServerHttpObservationFilter(ObservationRegistry.NOOP));
    }

    /** Does the work of {@link CharacterEncodingFilter} once. */
    @Bean
    ServletContextInitializer formsAreUtf8() {
        return context -> context.setRequestCharacterEncoding("UTF-8");
    }

    private static <F extends Filter> FilterRegistrationBean<F> createDisabledRegistration(F filter) {
        var registration = new FilterRegistrationBean<>(filter);
        registration.setEnabled(false);
        return registration;
    }
}
