/** Reads orders, their timelines and their shipments. */
@NamedInterface
@NullMarked
package dev.holdfast.order.query;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
