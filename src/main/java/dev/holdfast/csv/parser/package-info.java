/** Reads an uploaded file as a header and rows. */
@NullMarked
package dev.holdfast.csv.parser;

import org.jspecify.annotations.NullMarked;
