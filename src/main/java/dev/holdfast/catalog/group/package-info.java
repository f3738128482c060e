/** Groups of variants. */
@NamedInterface
@NullMarked
package dev.holdfast.catalog.group;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
