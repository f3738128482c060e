package dev.holdfast.platform.admission;

import dev.holdfast.platform.Operation;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.Workload;
import dev.holdfast.platform.error.ExceptionTranslator;
import dev.holdfast.platform.error.ProblemResponseWriter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerMapping;

/** Assigns each request to its bulkhead. It precedes the other filters, and renders what they throw as a problem. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class WorkloadFilter extends HttpFilter {
    private final ProblemResponseWriter problems;

    WorkloadFilter(ProblemResponseWriter problems) {
        this.problems = problems;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Workload workload = classifyPath(request.getServletPath());
        try {
            new Operation(workload, () -> getOperationName(request, workload))
                    .bind()
                    .call(() -> {
                        chain.doFilter(request, response);
                        return true;
                    });
        } catch (Exception failure) {
            if (ProblemResponseWriter.isReportedByTomcat(response)) {
                return;
            }
            if (response.isCommitted()) {
                // Tomcat then closes the connection, so that a partial response cannot pass for a whole one.
                throw new ServletException(failure);
            }
            problems.write(ExceptionTranslator.translate(failure), response);
        }
    }

    static Workload classifyPath(String path) {
        if (path.startsWith("/api/v1/order") || path.startsWith("/api/v1/carts/")) {
            return path.endsWith("/payments") || path.endsWith("/cancel") || path.endsWith("/hold")
                    ? Workload.PAYMENTS
                    : Workload.ORDERS;
        } else if (path.startsWith("/api/v1/products/") && !path.endsWith("/availability")) {
            return Workload.PRODUCT_READS;
        } else if (path.startsWith("/api/v1/admin/")
                || path.startsWith("/console")
                || path.startsWith("/assets/")
                || path.startsWith("/webjars/")) {
            return Workload.BACK_OFFICE;
        }
        return path.startsWith("/actuator") ? Workload.MONITORING : Workload.CATALOG;
    }

    private static String getOperationName(HttpServletRequest request, Workload workload) {
        if (workload == Workload.MONITORING) {
            return "actuator";
        }
        if (request.getAttribute(HandlerMapping.BEST_MATCHING_HANDLER_ATTRIBUTE) instanceof HandlerMethod handler) {
            OperationName prefix = handler.getBeanType().getAnnotation(OperationName.class);
            return (prefix == null ? handler.getBeanType().getSimpleName() : prefix.value()) + "."
                    + handler.getMethod().getName();
        }
        return workload.getLabel();
    }
}
