/** Shoppers' carts, and checkout. */
@ApplicationModule(allowedDependencies = {"catalog", "order", "order :: *", "platform", "product"})
@NullMarked
package dev.holdfast.cart;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
