/** Puts committed events in one order, and reads them back. */
@NullMarked
package dev.holdfast.event.feed;

import org.jspecify.annotations.NullMarked;
