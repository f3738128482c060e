/** Pushes the feed to its receivers, and prunes what all of them have. */
@NullMarked
package dev.holdfast.event.delivery;

import org.jspecify.annotations.NullMarked;
