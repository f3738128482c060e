package dev.holdfast.platform.error;

import static java.util.Objects.requireNonNullElse;

import java.util.stream.Stream;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.stereotype.Component;

/**
 * Renders as problem details what Tomcat itself rejects, such as a malformed path, header or chunk, which would otherwise get
 * an HTML page. Implementing {@link ErrorController} disables Spring Boot's {@code /error}, which has a format of its own.
 */
@Component
class TomcatErrorReportCustomizer
        implements WebServerFactoryCustomizer<TomcatServletWebServerFactory>, ErrorController {

    private final ObjectProvider<ProblemResponseWriter> problems;

    /** Looked up late, because the server is set up before the other beans. */
    TomcatErrorReportCustomizer(ObjectProvider<ProblemResponseWriter> problems) {
        this.problems = problems;
    }

    @Override
    public void customize(TomcatServletWebServerFactory factory) {
        factory.addContextCustomizers(context -> {
            Stream.of(context.findErrorPages()).forEach(context::removeErrorPage);
            context.getParent().getPipeline().addValve(new ProblemDetailErrorValve());
        });
    }

    private static ApiException createError(int status, @Nullable String cause) {
        return switch (status) {
            case 404 -> ExceptionTranslator.createUnknownEndpointError();
            case 405 ->
                ErrorCode.METHOD_NOT_ALLOWED.createException("The Allow header lists the methods that are supported.");
            case 408 -> ErrorCode.REQUEST_TIMEOUT.createException("The client stopped sending the body.");
            case 500 -> ExceptionTranslator.createInternalError();
            case 503 -> ApiException.busy("Holdfast is starting or stopping.");
            default ->
                ApiException.invalid(
                        "request",
                        "is not valid HTTP: "
                                + requireNonNullElse(cause, "check its URI, headers, length and chunks")
                                        .strip());
        };
    }

    private final class ProblemDetailErrorValve extends ErrorReportValve {
        @Override
        protected void report(Request request, Response response, @Nullable Throwable failure) {
            if (response.getStatus() >= 400 && response.getContentWritten() == 0 && response.setErrorReported()) {
                String cause = failure == null ? response.getMessage() : failure.getMessage();
                problems.getObject().write(createError(response.getStatus(), cause), response);
            }
        }
    }
}
