/** Maps a file's columns to Holdfast's fields. A vendor's format is a preset of that mapping. */
@NullMarked
package dev.holdfast.csv.mapping;

import org.jspecify.annotations.NullMarked;
