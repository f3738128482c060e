/** Login, sessions and CSRF protection. */
@NullMarked
package dev.holdfast.console.security;

import org.jspecify.annotations.NullMarked;
