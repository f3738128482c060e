package dev.holdfast.cart;

import dev.holdfast.order.OrderService;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.request.OrderOptions;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.product.ProductQueryService;
import dev.holdfast.product.ProductView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class CartService {
    private static final int MAX_CHECKOUT_ATTEMPTS = 3;

    private final CartRepository carts;
    private final ProductQueryService productQueries;
    private final OrderService orders;
    private final String currency;

    CartService(CartRepository carts, ProductQueryService productQueries, OrderService orders, ShopCurrency currency) {
        this.carts = carts;
        this.productQueries = productQueries;
        this.orders = orders;
        this.currency = currency.getCode();
    }

    CartView getCart(String customerId) {
        return toView(customerId, carts.findCart(customerId));
    }

    /** The view is made before the commit, so that a cart which cannot be shown is not stored. */
    @Transactional
    CartView putItem(String customerId, long productId, long quantity, Caller caller) {
        CartView view =
                toView(customerId, carts.updateCart(customerId, cart -> cart.withQuantity(productId, quantity)));
        if (caller.isShopper()
                && view.items().stream().anyMatch(line -> line.productId() == productId && line.unavailable())) {
            throw ApiException.notFound("product", productId);
        }
        if (view.total() > RequestLimits.MAX_ORDER_TOTAL) {
            throw ApiException.invalid("quantity", "would take the total past " + RequestLimits.MAX_ORDER_TOTAL);
        }
        return view;
    }

    CartView removeItem(String customerId, long productId) {
        long existingProductId = productQueries.getProduct(productId).id();
        return toView(customerId, carts.updateCart(customerId, cart -> cart.withoutProduct(existingProductId)));
    }

    /** An empty cart is submitted too, since this may be a retry of the checkout that emptied it. */
    OrderView checkOut(String customerId, OrderOptions options, String idempotencyKey, Caller caller) {
        for (int attempt = 1; ; attempt++) {
            Cart cart = carts.findCart(customerId);
            try {
                return orders.checkOut(
                        customerId, cart.toOrderItems(), cart.version(), options, idempotencyKey, caller);
            } catch (ApiException rejection) {
                if (rejection.getCode() != ErrorCode.CART_CHANGED || attempt == MAX_CHECKOUT_ATTEMPTS) {
                    throw rejection;
                }
            }
        }
    }

    private CartView toView(String customerId, Cart cart) {
        Map<Long, ProductView> products =
                productQueries.getProductsById(cart.quantities().keySet());
        List<CartView.Line> lines = new ArrayList<>();
        long total = 0;
        for (Map.Entry<Long, Long> entry : cart.quantities().entrySet()) {
            ProductView product = products.get(entry.getKey());
            if (product == null) {
                throw ApiException.notFound("product", entry.getKey());
            }
            lines.add(CartView.Line.of(product, entry.getValue()));
            // Prices may have risen without bound since the lines were added. No order can have such a total.
            total = product.status().isListed()
                    ? Math.min(total + product.details().price() * entry.getValue(), Long.MAX_VALUE / 2)
                    : total;
        }
        return new CartView(customerId, lines, total, currency);
    }
}
