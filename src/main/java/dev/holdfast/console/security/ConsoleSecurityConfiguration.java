package dev.holdfast.console.security;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.console.web.PageContext;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.security.ApiKeyRegistry;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpMethod;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.annotation.web.configurers.AuthorizeHttpRequestsConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.session.jdbc.config.annotation.web.http.EnableJdbcHttpSession;
import org.springframework.session.web.http.CookieSerializer;
import org.springframework.session.web.http.DefaultCookieSerializer;
import org.springframework.session.web.http.SessionRepositoryFilter;

/** Login with a key of the staff, sessions in the database, CSRF protection and browser policies, for the console alone. */
@Configuration(proxyBeanMethods = false)
@EnableJdbcHttpSession(maxInactiveIntervalInSeconds = 12 * 60 * 60)
class ConsoleSecurityConfiguration {
    private static final String LOGIN_PATH = "/console/login";

    /** Only a page of the console, so that no link can redirect elsewhere after a login. */
    private static final Pattern CONSOLE_PAGE = Pattern.compile("/console(/[\\w~-][\\w%.~-]*){0,3}(\\?[!-~]*)?");

    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
                    + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    @Bean
    @Order(2)
    SecurityFilterChain consoleFilterChain(HttpSecurity http, ApiKeyRegistry keys) {
        return http.securityMatcher("/console/**")
                .authorizeHttpRequests(ConsoleSecurityConfiguration::configureAccess)
                .securityContext(context -> context.securityContextRepository(new ConsoleContextRepository(keys)))
                .sessionManagement(sessions -> sessions.sessionFixation().newSession())
                .requestCache(AbstractHttpConfigurer::disable)
                .authenticationManager(createAuthenticationManager(keys))
                .formLogin(login -> login.loginPage(LOGIN_PATH)
                        .passwordParameter("key")
                        .failureForwardUrl(LOGIN_PATH)
                        .successHandler((request, response, _) -> {
                            String next = requireNonNullElse(request.getParameter("next"), "");
                            response.sendRedirect(request.getContextPath()
                                    + (CONSOLE_PAGE.matcher(next).matches() ? next : "/console"));
                        }))
                .logout(logout -> logout.logoutUrl("/console/logout").logoutSuccessUrl(LOGIN_PATH))

                // An older tab has an older token, and must still sign out. Another site's form sends no cookie.
                .csrf(csrf -> csrf.csrfTokenRepository(createCsrfTokenRepository())
                        .ignoringRequestMatchers("/console/logout"))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                                (request, response, _) -> forwardFailure(
                                        request, response, ErrorCode.UNAUTHENTICATED.createException("Sign in first.")))
                        .accessDeniedHandler((request, response, denial) -> forwardFailure(
                                request,
                                response,
                                ErrorCode.FORBIDDEN.createException(
                                        denial instanceof CsrfException
                                                ? "This page is out of date. Load it again, then repeat what you did."
                                                : "Your key does not allow this."))))
                .headers(headers -> headers.contentSecurityPolicy(
                                policy -> policy.policyDirectives(CONTENT_SECURITY_POLICY))
                        .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN))
                        // HSTS would apply to every other service on the shop's domain.
                        .httpStrictTransportSecurity(hsts -> hsts.disable()))
                .build();
    }

    /** The API has no sessions, so it does not pass through this filter. */
    @Bean
    FilterRegistrationBean<SessionRepositoryFilter<?>> sessionFilterRegistration(SessionRepositoryFilter<?> filter) {
        var registration = new FilterRegistrationBean<SessionRepositoryFilter<?>>(filter);
        registration.addUrlPatterns("/console/*");
        registration.setOrder(SessionRepositoryFilter.DEFAULT_ORDER);
        return registration;
    }

    @Bean
    CookieSerializer sessionCookieSerializer() {
        var serializer = new DefaultCookieSerializer();
        serializer.setCookieName("holdfast_console");
        return serializer;
    }

    /** The same scopes as the API. An import's scope depends on its kind, so the service checks it. */
    private static void configureAccess(
            AuthorizeHttpRequestsConfigurer<HttpSecurity>.AuthorizationManagerRequestMatcherRegistry requests) {
        requests.requestMatchers(LOGIN_PATH)
                .permitAll()
                .requestMatchers("/console/keys/**", "/console/webhooks/**", "/console/audit", "/console/customers/**")
                .hasAuthority(Scope.ADMIN.getAuthority())
                .requestMatchers("/console/products/new", "/console/products/*/edit")
                .hasAuthority(Scope.CATALOG_WRITE.getAuthority())
                .requestMatchers(HttpMethod.GET, "/console/**")
                .hasAuthority(Scope.READ.getAuthority())
                .requestMatchers(
                        "/console/products/*/{action:receipts|adjustments|counts|safety-stock|transfers}",
                        "/console/incoming/**",
                        "/console/locations/**",
                        "/console/reconciliation")
                .hasAuthority(Scope.STOCK_WRITE.getAuthority())
                .requestMatchers("/console/products/**", "/console/groups/**", "/console/categories/**")
                .hasAuthority(Scope.CATALOG_WRITE.getAuthority())
                .requestMatchers("/console/spreadsheets/import")
                .hasAnyAuthority(Scope.CATALOG_WRITE.getAuthority(), Scope.STOCK_WRITE.getAuthority())
                .requestMatchers("/console/orders/*/{action:shipments|reallocations|exchanges|address}")
                .hasAuthority(Scope.FULFILMENT_WRITE.getAuthority())
                .requestMatchers("/console/orders/*/{action:refunds|removals|returns}/**", "/console/refunds/**")
                .hasAuthority(Scope.REFUNDS_WRITE.getAuthority())
                .requestMatchers("/console/orders/*/cancel")
                .hasAuthority(Scope.STOREFRONT.getAuthority())
                .anyRequest()
                .hasAuthority(Scope.ADMIN.getAuthority());
    }

    private static AuthenticationManager createAuthenticationManager(ApiKeyRegistry keys) {
        return login -> keys.findByKey(TextNormalizer.trimSpaces(String.valueOf(login.getCredentials())))
                .filter(Caller::isStaff)
                .map(staff -> staff.toSecurityContext().getAuthentication())
                .orElseThrow(() -> new BadCredentialsException("The key lacks the scope read"));
    }

    /** In a cookie, so that a visitor who has not logged in creates no session. */
    private static CookieCsrfTokenRepository createCsrfTokenRepository() {
        var repository = new CookieCsrfTokenRepository();
        repository.setCookieName("holdfast_console_csrf");
        repository.setHeaderName(PageContext.CSRF_HEADER);
        repository.setParameterName("csrf");
        repository.setCookieCustomizer(cookie -> cookie.sameSite("Lax"));
        return repository;
    }

    /** Through Spring MVC, which renders it as a page or as a problem. */
    private static void forwardFailure(HttpServletRequest request, HttpServletResponse response, ApiException failure)
            throws ServletException, IOException {
        request.setAttribute(LoginController.FAILURE_ATTRIBUTE, failure);
        request.getRequestDispatcher(LOGIN_PATH).forward(request, response);
    }
}
