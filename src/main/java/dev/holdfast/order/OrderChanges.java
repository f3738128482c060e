package dev.holdfast.order;

import dev.holdfast.event.Event;
import java.util.ArrayList;
import java.util.List;

/** What has been done to one order in the current transaction. Every change raises an event. */
final class OrderChanges {
    final List<Event> events = new ArrayList<>(1);
    final List<StockChange> stockChanges = new ArrayList<>(1);
    final List<Shipment> newShipments = new ArrayList<>(0);

    /** Only the entries that cannot be derived from the order, its payments and its shipments. */
    final List<TimelineEntry> timelineEntries = new ArrayList<>(0);

    boolean hasModifiedLines;
    boolean hasModifiedDetails;
    boolean hasModifiedBackorders;

    boolean isEmpty() {
        return events.isEmpty();
    }
}
