/** Aggregate queries over orders. */
@NamedInterface
@NullMarked
package dev.holdfast.order.report;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
