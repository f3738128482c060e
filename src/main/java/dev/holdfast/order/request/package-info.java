/** Request bodies, which validate themselves. */
@NamedInterface
@NullMarked
package dev.holdfast.order.request;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
