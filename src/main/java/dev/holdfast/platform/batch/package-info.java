/** A queue that hands all waiting tasks to a worker as one batch. */
@NullMarked
package dev.holdfast.platform.batch;

import org.jspecify.annotations.NullMarked;
