/** The HTTP endpoints for products and counts. */
@NullMarked
package dev.holdfast.product.web;

import org.jspecify.annotations.NullMarked;
