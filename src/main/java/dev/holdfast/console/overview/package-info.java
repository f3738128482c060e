/** The overview of what needs doing, and the search box. */
@NullMarked
package dev.holdfast.console.overview;

import org.jspecify.annotations.NullMarked;
