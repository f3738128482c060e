/** The HTTP endpoints for orders, fulfilment and refunds. */
@NullMarked
package dev.holdfast.order.web;

import org.jspecify.annotations.NullMarked;
