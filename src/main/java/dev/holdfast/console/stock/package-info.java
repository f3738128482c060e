/** A product's stock, incoming stock, shortfalls, valuation, locations and reconciliation. */
@NullMarked
package dev.holdfast.console.stock;

import org.jspecify.annotations.NullMarked;
