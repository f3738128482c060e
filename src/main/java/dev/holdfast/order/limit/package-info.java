/** Purchase limits, and the cap on a shopper's unpaid orders. */
@NullMarked
package dev.holdfast.order.limit;

import org.jspecify.annotations.NullMarked;
