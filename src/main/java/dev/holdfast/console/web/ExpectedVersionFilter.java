package dev.holdfast.console.web;

import dev.holdfast.platform.ExpectedVersion;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Binds the {@code version} field of any form, so that the service refuses an action from a page that is out of date. */
class ExpectedVersionFilter extends HttpFilter {
    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            new ExpectedVersion(request.getParameter("version")).bind().call(() -> {
                chain.doFilter(request, response);
                return true;
            });
        } catch (RuntimeException | IOException | ServletException e) {
            throw e;
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }
}
