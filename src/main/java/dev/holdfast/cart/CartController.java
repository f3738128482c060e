package dev.holdfast.cart;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.order.OrderView;
import dev.holdfast.order.request.OrderOptions;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/carts/{customerId}", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Carts")
class CartController {
    record UpdateCartItemRequest(long quantity) {
        UpdateCartItemRequest {
            RequestValidation.requireRange("quantity", quantity, 1, RequestLimits.MAX_UNITS_PER_LINE);
        }
    }

    private final CartService carts;

    CartController(CartService carts) {
        this.carts = carts;
    }

    @GetMapping
    CartView getCart(@PathVariable String customerId, @AuthenticationPrincipal Caller caller) {
        return carts.getCart(resolveCartOwner(customerId, caller));
    }

    @PutMapping("/items/{productId}")
    CartView putInCart(
            @PathVariable String customerId,
            @PathVariable long productId,
            @RequestBody UpdateCartItemRequest body,
            @AuthenticationPrincipal Caller caller) {
        return carts.putItem(resolveCartOwner(customerId, caller), productId, body.quantity(), caller);
    }

    @DeleteMapping("/items/{productId}")
    CartView removeFromCart(
            @PathVariable String customerId, @PathVariable long productId, @AuthenticationPrincipal Caller caller) {
        return carts.removeItem(resolveCartOwner(customerId, caller), productId);
    }

    @PostMapping("/checkout")
    @ResponseStatus(HttpStatus.CREATED)
    OrderView checkOut(
            @PathVariable String customerId,
            @RequestBody(required = false) @Nullable OrderOptions options,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return carts.checkOut(
                resolveCartOwner(customerId, caller), requireNonNullElse(options, OrderOptions.DEFAULTS), key, caller);
    }

    private static String resolveCartOwner(String customerId, Caller caller) {
        if (!caller.canActFor(customerId)) {
            throw ApiException.notFound("cart", customerId);
        }
        return caller.resolveCustomerId(customerId);
    }
}
