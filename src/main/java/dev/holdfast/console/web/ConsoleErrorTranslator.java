package dev.holdfast.console.web;

import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.order.OrderStatus;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Restates the API's errors in the words of the pages: labels and names, instead of fields, constants and ids. */
@Component
class ConsoleErrorTranslator {
    private static final Set<String> MONEY_FIELDS = Set.of("price", "unitCost", "amount", "refundAmount");

    private final ProductLookupRepository products;

    ConsoleErrorTranslator(ProductLookupRepository products) {
        this.products = products;
    }

    ApiException translate(ApiException error) {
        return error.findFieldError()
                .map(field -> translateFieldError(error.getCode(), field))
                .orElseGet(() -> error.getCode().createException(describeError(error)));
    }

    /** The page's script puts its own label before the message, if the form has the field. */
    private static ApiException translateFieldError(ErrorCode code, ApiException.FieldError error) {
        String field = error.field().startsWith("options.")
                ? "options"
                : error.field().substring(error.field().lastIndexOf('.') + 1);
        // The API states a range of money in minor units.
        String message = MONEY_FIELDS.contains(field) && error.message().startsWith("must be between")
                ? "is too large"
                : error.message();
        return code.createException(
                ViewFormatter.formatFieldName(field) + " " + message + ".",
                "errors",
                List.of(new ApiException.FieldError(field, message)));
    }

    private String describeError(ApiException error) {
        Map<String, Object> properties = error.getProperties();
        return switch (error.getCode()) {
            case NOT_FOUND -> "This does not exist, or no longer does.";
            case IDEMPOTENCY_KEY_REUSED -> "This form has been sent before, with other values.";
            case BUSY -> error.getDetail().replace("Send the same request again", "Try again");
            case STALE_EDIT ->
                "Nothing was done, because this page is out of date. "
                        + error.getDetail().replaceFirst(" since you read it.*", ".");
            case UNKNOWN_CATEGORY -> "That category has been deleted. Choose another.";
            case INCOMING_STOCK_CLOSED -> "This delivery is closed. Receive any more units on the product's page.";
            case REFUND_ALREADY_DONE -> "The refund has been paid out. Reopen it first if that is wrong.";
            case WRONG_REFUND_STATE -> "The refund is void. Record a new one.";
            case CURSOR_EXPIRED -> error.getDetail().replace("Set skipPruned", "Tick the box");
            case STOCK_CHANGED ->
                error.getDetail().replaceFirst("again at \\S+, after countedAt", "again after that time");
            case NOT_ON_SALE -> getProductName(properties) + " is not on sale.";
            case MORE_THAN_ORDERED ->
                properties.containsKey("productId")
                        ? "The order has fewer such units of " + getProductName(properties) + "."
                        : error.getDetail();
            case WRONG_ORDER_STATE ->
                properties.get("orderStatus") instanceof OrderStatus status
                        ? "This is not possible now that the order is "
                                + status.name().toLowerCase(Locale.ROOT).replace('_', ' ') + "."
                        : error.getDetail();
            default -> error.getDetail();
        };
    }

    private String getProductName(Map<String, Object> properties) {
        return products.findByIdOrSku((Long) properties.get("productId"), null)
                .map(product -> product.name() + " (" + product.sku() + ")")
                .orElse("The product");
    }
}
