package dev.holdfast.console.web;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.ExceptionTranslator;
import dev.holdfast.platform.error.ProblemResponseWriter;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;

/** Renders the console's errors: as a problem for the page's script, and otherwise as a page. */
@Component
class ConsoleExceptionResolver implements HandlerExceptionResolver, Ordered {
    private final ConsoleErrorTranslator translator;
    private final ProblemResponseWriter problems;

    ConsoleExceptionResolver(ConsoleErrorTranslator translator, ProblemResponseWriter problems) {
        this.translator = translator;
        this.problems = problems;
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (!request.getServletPath().startsWith("/console")
                || response.isCommitted()
                || ProblemResponseWriter.isReportedByTomcat(response)) {
            return null;
        }
        ApiException error = translator.translate(ExceptionTranslator.translate(failure));
        if (request.getHeader(PageContext.CSRF_HEADER) != null) {
            problems.write(error, response);
            return new ModelAndView();
        }
        if (error.getCode() == ErrorCode.UNAUTHENTICATED) {
            return new ModelAndView("redirect:/console/login", "next", getRequestedPage(request));
        }
        HttpStatus status = HttpStatus.valueOf(error.getCode().getStatus());
        return new ModelAndView(
                "problem", Map.of("title", status.getReasonPhrase(), "detail", error.getDetail()), status);
    }

    /** With its query. The target of a form is no page to return to. */
    private static String getRequestedPage(HttpServletRequest request) {
        String uri =
                Objects.toString(request.getAttribute(RequestDispatcher.FORWARD_REQUEST_URI), request.getRequestURI());
        return !request.getMethod().equals("GET")
                ? "/console"
                : uri.substring(request.getContextPath().length())
                        + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
    }
}
