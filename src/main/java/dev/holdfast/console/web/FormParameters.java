package dev.holdfast.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;

/** Parses form fields into service arguments. A blank field is treated as absent. */
public final class FormParameters {
    private final HttpServletRequest request;
    private final LocalizedNumberParser numbers;

    FormParameters(HttpServletRequest request, LocalizedNumberParser numbers) {
        this.request = request;
        this.numbers = numbers;
    }

    /** Constant across submissions of one form, so that a retry or a double click is applied once. */
    public String getIdempotencyKey() {
        String header = request.getHeader(IdempotencyKey.HEADER);
        // The CSRF token is masked anew for each rendering of a page, so with the path it identifies one form.
        return header != null
                ? header
                : Sha256Hash.of(
                                getText("csrf").getBytes(UTF_8),
                                request.getRequestURI().getBytes(UTF_8))
                        .toString();
    }

    public Caller getCaller() {
        return (Caller) requireNonNull(((Authentication) request.getUserPrincipal()).getPrincipal());
    }

    public String getActor() {
        return getCaller().actor();
    }

    public String getText(String field) {
        return requireValue(field, getOptionalText(field));
    }

    public @Nullable String getOptionalText(String field) {
        String text = TextNormalizer.trimSpaces(requireNonNullElse(request.getParameter(field), ""));
        if (text.indexOf('\0') >= 0) {
            throw ApiException.invalid(field, "must not contain NUL");
        }
        return text.isEmpty() ? null : text;
    }

    /** Text of several lines, kept as it was typed. A browser sends each line break as CRLF. */
    public @Nullable String getOptionalMultilineText(String field) {
        return getOptionalText(field) == null
                ? null
                : request.getParameter(field).replace("\r\n", "\n");
    }

    public List<String> getValues(String field) {
        return List.of(requireNonNullElse(request.getParameterValues(field), new String[0]));
    }

    public boolean isChecked(String field) {
        return getOptionalText(field) != null;
    }

    public long getNumber(String field) {
        return requireValue(field, getOptionalNumber(field));
    }

    public @Nullable Long getOptionalNumber(String field) {
        return parseField(field, LocalizedNumberParser::parseWholeNumber);
    }

    /** The same form, with its amounts in another currency than the shop's. */
    public FormParameters withCurrency(String currencyCode) {
        return new FormParameters(request, new LocalizedNumberParser(currencyCode));
    }

    public long getMoney(String field) {
        return requireValue(field, getOptionalMoney(field));
    }

    public @Nullable Long getOptionalMoney(String field) {
        Long amount = parseField(field, numbers::parseMoney);
        if (amount != null && amount < 0) {
            throw ApiException.invalid(field, "must not be negative");
        }
        return amount;
    }

    /** The page's script has converted it from the user's time zone to UTC. */
    public @Nullable Instant getOptionalTime(String field) {
        try {
            return parseField(field, Instant::parse);
        } catch (DateTimeParseException e) {
            throw ApiException.invalid(field, "must be a date and a time");
        }
    }

    private <T> @Nullable T parseField(String field, Function<String, T> parse) {
        String text = getOptionalText(field);
        try {
            return text == null ? null : parse.apply(text);
        } catch (ApiException rejection) {
            throw ApiException.invalid(
                    field, rejection.findFieldError().orElseThrow().message());
        }
    }

    private static <T> T requireValue(String field, @Nullable T value) {
        RequestValidation.requirePresent(field, value);
        return requireNonNull(value);
    }
}
