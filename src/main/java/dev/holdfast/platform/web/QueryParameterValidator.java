package dev.holdfast.platform.web;

import dev.holdfast.platform.error.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Rejects a query that a back-office call would misread: a misspelt filter must not match all, nor {@code dryRun} commit. */
@Component
class QueryParameterValidator implements HandlerInterceptor, WebMvcConfigurer {
    private final Map<Method, Map<String, Class<?>>> typesByHandler = new ConcurrentHashMap<>();

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns("/api/v1/admin/**");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getQueryString() != null && handler instanceof HandlerMethod method) {
            Map<String, Class<?>> types =
                    typesByHandler.computeIfAbsent(method.getMethod(), QueryParameterValidator::findParameterTypes);
            request.getParameterMap().forEach((name, values) -> {
                Class<?> type = types.get(name);
                if (type == null) {
                    throw ApiException.invalid(
                            name,
                            "is not known. This call takes "
                                    + (types.isEmpty() ? "no query" : String.join(", ", types.keySet())));
                }
                boolean isRepeated = values.length > 1 && !Collection.class.isAssignableFrom(type);
                if (isRepeated || (values[0].isBlank() && !request.getMethod().equals("GET"))) {
                    throw ApiException.invalid(name, "must have one value");
                }
            });
        }
        return true;
    }

    private static Map<String, Class<?>> findParameterTypes(Method handler) {
        Map<String, Class<?>> types = new LinkedHashMap<>();
        for (Parameter parameter : handler.getParameters()) {
            if (parameter.isAnnotationPresent(RequestParam.class)) {
                types.put(parameter.getName(), parameter.getType());
            } else if (parameter.isAnnotationPresent(ParameterObject.class)) {
                Stream.of(parameter.getType().getRecordComponents())
                        .forEach(component -> types.put(component.getName(), component.getType()));
            }
        }
        return types;
    }
}
