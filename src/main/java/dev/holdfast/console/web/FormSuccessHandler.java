package dev.holdfast.console.web;

import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.view.json.JacksonJsonView;

/** Answers the page's script with JSON, and a form that was sent before the script had loaded with a page. */
class FormSuccessHandler implements HandlerMethodReturnValueHandler {
    private final JacksonJsonView jsonView = new JacksonJsonView();

    FormSuccessHandler() {
        jsonView.setModelKey("success");
        jsonView.setExtractValueFromSingleKeyModel(true);
    }

    @Override
    public boolean supportsReturnType(MethodParameter returnType) {
        return returnType.getParameterType() == FormSuccessResponse.class;
    }

    @Override
    public void handleReturnValue(
            @Nullable Object success,
            MethodParameter returnType,
            ModelAndViewContainer view,
            NativeWebRequest request) {
        view.addAttribute("success", success).addAttribute("referrer", request.getHeader(HttpHeaders.REFERER));
        view.setView(request.getHeader(PageContext.CSRF_HEADER) == null ? "form-success" : jsonView);
    }
}
