/** Purchase orders and transfers in transit. */
@NamedInterface
@NullMarked
package dev.holdfast.inventory.incoming;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
