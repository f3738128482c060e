package dev.holdfast.platform.web;

import static java.util.stream.Collectors.toSet;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.webmvc.autoconfigure.WebMvcRegistrations;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;

/**
 * Spring indexes only literal paths, and tries every mapping for a path with an id, which takes a fifth of a product
 * read's Java time. This indexes those paths too. The index only selects candidates: Spring still matches them against
 * the request, and tries all mappings if none matches.
 */
final class IndexedHandlerMapping extends RequestMappingHandlerMapping {
    private static final String ID_PLACEHOLDER = "{}";
    private static final int UUID_LENGTH = 36;

    @Component
    static class Registration implements WebMvcRegistrations {
        @Override
        public RequestMappingHandlerMapping getRequestMappingHandlerMapping() {
            return new IndexedHandlerMapping();
        }
    }

    @Override
    protected Set<String> getDirectPaths(RequestMappingInfo mapping) {
        return mapping.getPatternValues().stream()
                .map(IndexedHandlerMapping::toIndexKey)
                .collect(toSet());
    }

    @Override
    protected @Nullable HandlerMethod lookupHandlerMethod(String path, HttpServletRequest request) throws Exception {
        return super.lookupHandlerMethod(toIndexKey(path), request);
    }

    @Override
    protected void handleMatch(RequestMappingInfo mapping, String indexKey, HttpServletRequest request) {
        String path = ServletRequestPathUtils.getParsedRequestPath(request)
                .pathWithinApplication()
                .value();
        super.handleMatch(mapping, path, request);
    }

    /** Replaces each path variable, number and UUID with one placeholder. */
    private static String toIndexKey(String path) {
        String[] segments = path.split("/", -1);
        for (int index = 0; index < segments.length; index++) {
            String segment = segments[index];
            if (segment.startsWith("{")
                    || segment.length() == UUID_LENGTH
                    || (!segment.isEmpty() && Character.isDigit(segment.charAt(0)))) {
                segments[index] = ID_PLACEHOLDER;
            }
        }
        return String.join("/", segments);
    }
}
