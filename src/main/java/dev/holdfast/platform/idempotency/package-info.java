/** Lets a request be sent again without being done again. */
@NullMarked
package dev.holdfast.platform.idempotency;

import org.jspecify.annotations.NullMarked;
