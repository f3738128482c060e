/** Group commit: many commands in one transaction. */
@NamedInterface
@NullMarked
package dev.holdfast.order.batch;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
