/** What all endpoints share: strict JSON and paging. */
@NullMarked
package dev.holdfast.platform.web;

import org.jspecify.annotations.NullMarked;
