/** The HTTP endpoints for stock, the ledger and locations. */
@NullMarked
package dev.holdfast.inventory.web;

import org.jspecify.annotations.NullMarked;
