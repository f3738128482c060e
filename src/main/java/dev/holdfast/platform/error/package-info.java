/** Rejections, and how every failure becomes a response. */
@NullMarked
package dev.holdfast.platform.error;

import org.jspecify.annotations.NullMarked;
