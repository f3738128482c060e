/** The five ways in which a transaction excludes concurrent writers. */
@NullMarked
package dev.holdfast.inventory.strategy;

import org.jspecify.annotations.NullMarked;
