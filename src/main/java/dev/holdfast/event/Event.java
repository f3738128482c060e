package dev.holdfast.event;

/**
 * Something that has happened.
 *
 * @param key the id of its order or product, or the code of its location. Events with one key are delivered in order.
 * @param data written as JSON
 */
public record Event(EventType type, String key, Object data) {}
