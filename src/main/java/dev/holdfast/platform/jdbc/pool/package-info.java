/** Connection pools, and the choice of a writable server. */
@NullMarked
package dev.holdfast.platform.jdbc.pool;

import org.jspecify.annotations.NullMarked;
