/** The rate, errors and latency of HTTP requests. */
@NullMarked
package dev.holdfast.platform.metrics;

import org.jspecify.annotations.NullMarked;
