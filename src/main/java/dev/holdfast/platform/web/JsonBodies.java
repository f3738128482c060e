package dev.holdfast.platform.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.JacksonExceptionTranslator;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads and writes the API's bodies as JSON in UTF-8, without content negotiation. It is hand-written because Spring's
 * message converter lowers the throughput on a hot product by about 11%.
 */
@Component
class JsonBodies implements HandlerMethodArgumentResolver, HandlerMethodReturnValueHandler {
    private final JsonMapper json;
    private final Map<Class<?>, ObjectReader> readers = new ConcurrentHashMap<>();

    JsonBodies(JsonMapper json, RequestMappingHandlerAdapter controllers) {
        this.json = json;
        controllers.setArgumentResolvers(prepend(this, controllers.getArgumentResolvers()));
        controllers.setReturnValueHandlers(prepend(this, controllers.getReturnValueHandlers()));
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return isApplicationHandler(parameter) && parameter.hasParameterAnnotation(RequestBody.class);
    }

    @Override
    public @Nullable Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer view,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders)
            throws HttpMediaTypeNotSupportedException {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        try {
            byte[] body = readBody(request);
            if (body.length > 0) {
                requireJson(request.getContentType());
            }
            Object value = body.length == 0
                    ? null
                    : readers.computeIfAbsent(parameter.getParameterType(), json::readerFor)
                            .readValue(body);
            if (value == null && !parameter.isOptional()) {
                throw ApiException.invalid("body", "must be a JSON object");
            }
            return value;
        } catch (JacksonException e) {
            throw JacksonExceptionTranslator.translate(e);
        } catch (IOException e) {
            throw ApiException.invalid("body", "ended early, or has a broken chunk");
        }
    }

    @Override
    public boolean supportsReturnType(MethodParameter returnType) {
        return Record.class.isAssignableFrom(returnType.getParameterType())
                && (returnType.getContainingClass().isAnnotationPresent(RestController.class)
                        || returnType.hasMethodAnnotation(ResponseBody.class))
                && isApplicationHandler(returnType);
    }

    @Override
    public void handleReturnValue(
            @Nullable Object value, MethodParameter returnType, ModelAndViewContainer view, NativeWebRequest web)
            throws IOException {
        view.setRequestHandled(true);
        HttpServletResponse response = requireNonNull(web.getNativeResponse(HttpServletResponse.class));
        byte[] body = json.writeValueAsBytes(value);
        response.setContentType(APPLICATION_JSON_VALUE);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    /** {@link AdmissionControlFilter} bounds its size. */
    private static byte[] readBody(HttpServletRequest request) throws IOException {
        int length = request.getContentLength();
        return request.getInputStream().readNBytes(length < 0 ? Integer.MAX_VALUE : length);
    }

    private static void requireJson(@Nullable String contentType) throws HttpMediaTypeNotSupportedException {
        if (APPLICATION_JSON_VALUE.equals(contentType)) {
            return;
        }
        try {
            MediaType type = MediaType.parseMediaType(requireNonNullElse(contentType, ""));
            boolean isJson =
                    type.equalsTypeAndSubtype(MediaType.APPLICATION_JSON) || "json".equals(type.getSubtypeSuffix());
            if (isJson && UTF_8.equals(requireNonNullElse(type.getCharset(), UTF_8))) {
                return;
            }
        } catch (InvalidMediaTypeException expected) {
            // Rejected like any other type.
        }
        throw new HttpMediaTypeNotSupportedException(
                "Content-Type must be JSON in UTF-8", List.of(MediaType.APPLICATION_JSON));
    }

    private static boolean isApplicationHandler(MethodParameter parameter) {
        return parameter.getContainingClass().getName().startsWith("dev.holdfast.");
    }

    private static <T> List<T> prepend(T first, @Nullable List<T> others) {
        return Stream.concat(Stream.of(first), requireNonNull(others).stream()).toList();
    }
}
