/** Keys, the audit log and erasure. */
@NullMarked
package dev.holdfast.console.access;

import org.jspecify.annotations.NullMarked;
