package dev.holdfast.event.feed;

/** The feed has every position above {@code prunedThrough}, up to {@code lastPosition}. */
public record FeedBounds(long prunedThrough, long lastPosition) {}
