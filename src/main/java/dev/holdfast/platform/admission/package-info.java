/** Admission control: bulkheads for the kinds of request, and limits on their bodies. */
@NullMarked
package dev.holdfast.platform.admission;

import org.jspecify.annotations.NullMarked;
