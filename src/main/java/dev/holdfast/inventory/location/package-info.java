/** Warehouses and stores. */
@NamedInterface
@NullMarked
package dev.holdfast.inventory.location;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
