/** Delivers events as signed HTTP calls. */
@NamedInterface
@NullMarked
package dev.holdfast.event.webhook;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
