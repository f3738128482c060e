/** Allocates arriving units to the orders that wait for them. */
@NullMarked
package dev.holdfast.order.backorder;

import org.jspecify.annotations.NullMarked;
