package dev.holdfast.platform.security;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.ExceptionTranslator;
import dev.holdfast.platform.error.ProblemResponseWriter;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpMethod;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.DefaultHttpFirewall;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;

/** The stateless filter chains. */
@Configuration(proxyBeanMethods = false)
@EnableWebSecurity
class SecurityConfiguration {

    /** A separate management port has a servlet context of its own, and there the network decides who may read. */
    @Bean
    @Order(0)
    SecurityFilterChain managementPortFilterChain(ServletContext mainContext) {
        return new DefaultSecurityFilterChain(
                request -> !request.getServletContext().equals(mainContext));
    }

    /** Health is public, and metrics have a scope. Health details and every other endpoint are for admins. */
    @Bean
    @Order(1)
    SecurityFilterChain actuatorFilterChain(
            HttpSecurity http,
            BearerTokenContextRepository contexts,
            WebEndpointProperties actuator,
            ProblemResponseWriter problems) {
        var health = PathPatternRequestMatcher.pathPattern(actuator.getBasePath() + "/health/**");
        return configureBearerTokens(
                        http,
                        contexts,
                        (request, response) -> problems.write(
                                createDenial(
                                        request, "Metrics need the scope metrics:read, and other endpoints admin."),
                                response))
                .securityMatcher(request -> request.getServletPath().startsWith(actuator.getBasePath())
                        && !request.getServletPath().startsWith("/api/"))
                .authorizeHttpRequests(requests -> requests.requestMatchers(health)
                        .permitAll()
                        .requestMatchers(PathPatternRequestMatcher.pathPattern(actuator.getBasePath() + "/prometheus"))
                        .hasAuthority(Scope.METRICS_READ.getAuthority())
                        .anyRequest()
                        .hasAuthority(Scope.ADMIN.getAuthority()))
                .build();
    }

    /** Matches everything that no other chain does, and denies whatever has no {@link AccessRule}. */
    @Bean
    SecurityFilterChain apiFilterChain(
            HttpSecurity http,
            BearerTokenContextRepository contexts,
            @Qualifier("requestMappingHandlerMapping") ObjectProvider<RequestMappingHandlerMapping> handlers,
            ProblemResponseWriter problems) {
        return configureBearerTokens(
                        http,
                        contexts,
                        (request, response) ->
                                problems.write(explainApiDenial(request, response, handlers.getObject()), response))
                .servletApi(AbstractHttpConfigurer::disable)
                .authorizeHttpRequests(requests -> requests.anyRequest()
                        .access((authentication, context) -> new AuthorizationDecision(findRule(context.getRequest())
                                .filter(rule -> rule.isGrantedTo(authentication))
                                .isPresent())))
                .build();
    }

    /** A customer id in a path may contain any character. The rules and the controllers parse paths in the same way. */
    @Bean
    WebSecurityCustomizer firewallCustomizer() {
        var firewall = new DefaultHttpFirewall();
        firewall.setAllowUrlEncodedSlash(true);
        return web -> web.httpFirewall(firewall);
    }

    @Bean
    SecurityObservationSettings securityObservationSettings() {
        return SecurityObservationSettings.noObservations();
    }

    private static Optional<AccessRule> findRule(HttpServletRequest request) {
        return AccessRule.findRule(
                HttpMethod.valueOf(request.getMethod()),
                ServletRequestPathUtils.getParsedRequestPath(request).pathWithinApplication());
    }

    /** Every request carries its own token, so the filters for browsers and sessions are left out. */
    private static HttpSecurity configureBearerTokens(
            HttpSecurity http,
            BearerTokenContextRepository contexts,
            BiConsumer<HttpServletRequest, HttpServletResponse> onDenial) {
        return http.csrf(AbstractHttpConfigurer::disable)
                .headers(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .anonymous(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable)
                .securityContext(context -> context.securityContextRepository(contexts))
                .exceptionHandling(denials -> denials.authenticationEntryPoint(
                                (request, response, _) -> onDenial.accept(request, response))
                        .accessDeniedHandler((request, response, _) -> onDenial.accept(request, response)));
    }

    /** A path or method that does not exist is reported as such, whoever calls it. */
    private static ApiException explainApiDenial(
            HttpServletRequest request, HttpServletResponse response, RequestMappingHandlerMapping handlers) {
        ApiException denial = createDenial(
                request, findRule(request).map(AccessRule::describeRequirement).orElse("No token may."));
        try {
            return handlers.getHandler(request) == null ? ExceptionTranslator.createUnknownEndpointError() : denial;
        } catch (HttpRequestMethodNotSupportedException e) {
            e.getHeaders().toSingleValueMap().forEach(response::setHeader);
            return ExceptionTranslator.translate(e);
        } catch (Exception _) {
            return denial;
        }
    }

    private static ApiException createDenial(HttpServletRequest request, String requirement) {
        ApiException failure = BearerTokenContextRepository.getFailure(request);
        return failure != null
                ? failure
                : ErrorCode.FORBIDDEN.createException(
                        "This token does not allow " + request.getMethod() + " on this path. " + requirement);
    }
}
