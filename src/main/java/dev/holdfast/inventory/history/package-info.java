/** What was on hand at a past moment, and what it had cost. */
@NamedInterface
@NullMarked
package dev.holdfast.inventory.history;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
