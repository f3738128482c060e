/** Validates rows, and commits them in chunks. */
@NullMarked
package dev.holdfast.csv.importer;

import org.jspecify.annotations.NullMarked;
