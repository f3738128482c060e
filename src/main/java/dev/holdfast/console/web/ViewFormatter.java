package dev.holdfast.console.web;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.ExpectedVersion;
import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.ShopCurrency;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.json.JsonMapper;

/** Formats values for templates, as {@code format}. The browser formats times, in the user's time zone. */
public final class ViewFormatter {
    private final LocalizedNumberParser numbers;
    private final Map<String, NumberFormat> currencyFormats = new HashMap<>();
    private final Locale locale;
    private final NumberFormat integerFormat;
    private final String currency;

    public ViewFormatter(ShopCurrency shopCurrency, Locale locale) {
        currency = shopCurrency.getCode();
        numbers = new LocalizedNumberParser(shopCurrency.getCode());
        integerFormat = NumberFormat.getIntegerInstance(locale);
        this.locale = locale;
    }

    public String currency() {
        return currency;
    }

    public String money(long minorUnits) {
        return money(minorUnits, currency);
    }

    public String money(long minorUnits, String currencyCode) {
        return currencyFormats
                .computeIfAbsent(currencyCode, this::createCurrencyFormat)
                .format(LocalizedNumberParser.toMajorUnits(minorUnits, currencyCode));
    }

    /** Formats an amount for an input field, so that it parses to the same value. */
    public String amount(long minorUnits) {
        return numbers.toMajorUnits(minorUnits).toPlainString();
    }

    public String number(long value) {
        return integerFormat.format(value);
    }

    public String stock(@Nullable Long quantity) {
        return quantity == null ? "Not tracked" : number(quantity);
    }

    /** Rounds an average or a sum of averages to minor units. */
    public String cost(@Nullable BigDecimal minorUnits) {
        return minorUnits == null
                ? ""
                : currencyFormats
                        .computeIfAbsent(currency, this::createCurrencyFormat)
                        .format(minorUnits.movePointLeft(numbers.toMajorUnits(0).scale()));
    }

    public String signed(long value) {
        return (value > 0 ? "+" : value < 0 ? "−" : "") + number(Math.abs(value));
    }

    /** As in "1 order" and "2 orders". */
    public String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** {@code SOLD_OUT} as "Sold out". */
    public String label(Object name) {
        return StringUtils.capitalize(name.toString().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    /** Formats a JSON value. Money without a {@code currencyCode} is in the shop's currency. */
    public String value(Object value, boolean isMoney, @Nullable String currencyCode) {
        return switch (value) {
            case Number amount when isMoney -> money(amount.longValue(), requireNonNullElse(currencyCode, currency));
            case Boolean flag -> flag ? "Yes" : "No";
            case List<?> values -> StringUtils.collectionToDelimitedString(values, ", ");
            default -> StringUtils.truncate(value.toString(), 200);
        };
    }

    /** {@code lowStockAt} as "Low stock at". Any other text, such as a SKU, stays as it is. */
    public static String formatFieldName(String name) {
        return name.matches("[a-z]+([A-Z][a-z]+)*")
                ? StringUtils.capitalize(name.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT))
                : name;
    }

    /** Returns the suffix of {@code id}. The prefix is a timestamp, which consecutive ids share. */
    public String shortId(UUID id) {
        return "#" + id.toString().substring(28);
    }

    /** For a form's {@code version} field. */
    public String version(Record resource) {
        return ExpectedVersion.createDigest(resource);
    }

    public String json(Object value) {
        return JsonMapper.shared().writeValueAsString(value);
    }

    private NumberFormat createCurrencyFormat(String currencyCode) {
        NumberFormat format = NumberFormat.getCurrencyInstance(locale);
        format.setCurrency(Currency.getInstance(currencyCode));
        format.setMinimumFractionDigits(
                LocalizedNumberParser.toMajorUnits(0, currencyCode).scale());
        return format;
    }
}
