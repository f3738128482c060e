/** The embedded H2 database: durability, compaction and recovery. */
@NullMarked
package dev.holdfast.platform.jdbc.embedded;

import org.jspecify.annotations.NullMarked;
