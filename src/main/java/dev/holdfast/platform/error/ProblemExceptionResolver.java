package dev.holdfast.platform.error;

import dev.holdfast.platform.jdbc.SqlErrorCategory;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.util.DisconnectedClientHelper;

/**
 * Renders every failure of a controller as RFC 9457 problem details. It is no {@code @ControllerAdvice}, whose dispatch and
 * content negotiation take a third of the JVM's time once a hot product has sold out.
 */
@Component
class ProblemExceptionResolver implements HandlerExceptionResolver, Ordered {
    private final ProblemResponseWriter problems;

    ProblemExceptionResolver(ProblemResponseWriter problems) {
        this.problems = problems;
    }

    /** After the console's resolver, and before Spring's. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 1;
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (isClientDisconnect(failure) || ProblemResponseWriter.isReportedByTomcat(response)) {
            return new ModelAndView();
        }
        if (response.isCommitted()) {
            // Unresolved, it makes Tomcat abort the connection, so that a partial body does not look complete.
            return null;
        }
        if (failure instanceof ErrorResponse standard) {
            standard.getHeaders().forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
        }
        problems.write(ExceptionTranslator.translate(failure), response);
        return new ModelAndView();
    }

    private static boolean isClientDisconnect(Exception failure) {
        return !(failure instanceof ApiException)
                && DisconnectedClientHelper.isClientDisconnectedException(failure)
                && SqlErrorCategory.of(failure) == SqlErrorCategory.OTHER;
    }
}
