/** Cancels orders that are unpaid at their deadline. */
@NullMarked
package dev.holdfast.order.timeout;

import org.jspecify.annotations.NullMarked;
