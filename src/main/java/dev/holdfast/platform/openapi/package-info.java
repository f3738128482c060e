/** The OpenAPI document: what springdoc cannot learn from the controllers' signatures. */
@NullMarked
package dev.holdfast.platform.openapi;

import org.jspecify.annotations.NullMarked;
