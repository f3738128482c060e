/** The text that search matches. */
@NamedInterface
@NullMarked
package dev.holdfast.catalog.search;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
