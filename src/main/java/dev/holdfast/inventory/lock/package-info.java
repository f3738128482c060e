/** The lock outside the transaction, in this process or in Redis. */
@NullMarked
package dev.holdfast.inventory.lock;

import org.jspecify.annotations.NullMarked;
