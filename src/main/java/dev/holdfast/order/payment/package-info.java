/** Payments, and the refunds that the shop owes for them. */
@NamedInterface
@NullMarked
package dev.holdfast.order.payment;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
