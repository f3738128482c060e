package dev.holdfast.console.security;

import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.error.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

/** Spring Security handles the login itself, and forwards its failures here. */
@Controller
@RequestMapping("/console/login")
@OperationName("SignInPage")
class LoginController {
    static final String FAILURE_ATTRIBUTE = "consoleSecurityFailure";

    @RequestMapping
    ModelAndView show(HttpServletRequest request) {
        if (request.getAttribute(FAILURE_ATTRIBUTE) instanceof ApiException failure) {
            throw failure;
        }
        boolean isRejected = request.getMethod().equals("POST");
        return isRejected
                ? new ModelAndView("login", Map.of("refused", true), HttpStatus.UNAUTHORIZED)
                : new ModelAndView("login");
    }
}
