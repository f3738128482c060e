/** Partitions the ledger by month, and archives old months. */
@NullMarked
package dev.holdfast.ledger.archive;

import org.jspecify.annotations.NullMarked;
