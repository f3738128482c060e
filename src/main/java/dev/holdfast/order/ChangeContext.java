package dev.holdfast.order;

import java.time.Instant;

/** Who makes a change, and when. */
public record ChangeContext(String actor, Instant now) {}
