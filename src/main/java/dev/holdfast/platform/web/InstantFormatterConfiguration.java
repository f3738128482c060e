package dev.holdfast.platform.web;

import java.time.Instant;
import org.springframework.format.FormatterRegistry;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Takes only ISO 8601 in a query. Spring would read {@code from=2030} as two seconds into 1970. */
@Component
class InstantFormatterConfiguration implements WebMvcConfigurer {

    @Override
    public void addFormatters(FormatterRegistry registry) {
        registry.addFormatterForFieldType(
                Instant.class, (time, locale) -> time.toString(), (text, locale) -> Instant.parse(text));
    }
}
