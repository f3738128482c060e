/** Writes CSV exports. */
@NullMarked
package dev.holdfast.csv.exporter;

import org.jspecify.annotations.NullMarked;
