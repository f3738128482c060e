/** Shared page support: request context, form parsing, formatting and error handling. */
@NullMarked
package dev.holdfast.console.web;

import org.jspecify.annotations.NullMarked;
