package dev.holdfast.console.web;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.security.Caller;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;

/** Gives every template its {@code context} and {@code format}. */
@Component
class PageContextInterceptor implements HandlerInterceptor {
    private final ShopCurrency currency;
    private final Clock clock;

    PageContextInterceptor(ShopCurrency currency, Clock clock) {
        this.currency = currency;
        this.clock = clock;
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        String csrfToken = ((CsrfToken) request.getAttribute(CsrfToken.class.getName())).getToken();
        request.setAttribute(
                "context",
                new PageContext(
                        csrfToken,
                        clock.instant(),
                        request.getServletPath(),
                        requireNonNullElse(request.getQueryString(), ""),
                        Caller.findCurrent().orElse(null)));
        request.setAttribute("format", new ViewFormatter(currency, request.getLocale()));
        return true;
    }
}
