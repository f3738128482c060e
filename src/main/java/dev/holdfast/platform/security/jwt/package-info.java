/** The signature algorithms of shoppers' tokens. */
@NullMarked
package dev.holdfast.platform.security.jwt;

import org.jspecify.annotations.NullMarked;
