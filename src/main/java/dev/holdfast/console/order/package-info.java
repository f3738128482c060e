/** The pages for orders, their fulfilment and their refunds. */
@NullMarked
package dev.holdfast.console.order;

import org.jspecify.annotations.NullMarked;
