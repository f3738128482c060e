/** The category tree. */
@NamedInterface
@NullMarked
package dev.holdfast.catalog.category;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
