/** What a caller can ask of orders, and how each command is applied in memory. */
@NullMarked
package dev.holdfast.order.command;

import org.jspecify.annotations.NullMarked;
