package dev.holdfast.platform.error;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Writes a problem as the response: for a controller, a filter or Tomcat itself. */
@Component
public class ProblemResponseWriter {
    private static final Logger log = LoggerFactory.getLogger(ProblemResponseWriter.class);

    private final JsonMapper json;

    ProblemResponseWriter(JsonMapper json) {
        this.json = json;
    }

    /** Whether Tomcat has rejected a malformed or stalled body. {@link TomcatErrorReportCustomizer} then responds. */
    public static boolean isReportedByTomcat(HttpServletResponse response) {
        return response.isCommitted()
                && (response.getStatus() == HttpServletResponse.SC_BAD_REQUEST
                        || response.getStatus() == HttpServletResponse.SC_REQUEST_TIMEOUT);
    }

    public void write(ApiException error, HttpServletResponse response) {
        byte[] body = json.writeValueAsBytes(error.toProblemDetail());
        response.resetBuffer();
        response.setStatus(error.getCode().getStatus());
        error.createHeaders().toSingleValueMap().forEach(response::setHeader);
        response.setContentLength(body.length);
        try {
            response.getOutputStream().write(body);
        } catch (IOException e) {
            log.debug("The client disconnected before the response", e);
        }
    }
}
