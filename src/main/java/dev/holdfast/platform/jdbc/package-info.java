/** The connection pool, and everything that differs between MySQL, MariaDB and H2. */
@NullMarked
package dev.holdfast.platform.jdbc;

import org.jspecify.annotations.NullMarked;
