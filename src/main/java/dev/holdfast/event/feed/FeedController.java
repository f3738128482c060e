package dev.holdfast.event.feed;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.RequestValidation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/events", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Events")
class FeedController {
    /** Unlike a list, the feed has no last page. */
    record EventPage(List<FeedEvent.View> items, String nextCursor) {}

    private final EventFeedRepository feed;
    private final OutboxSequencer sequencer;

    FeedController(EventFeedRepository feed, OutboxSequencer sequencer) {
        this.feed = feed;
        this.sequencer = sequencer;
    }

    @GetMapping
    EventPage listEvents(
            @RequestParam(required = false) @Nullable String after, @RequestParam(defaultValue = "50") long limit) {
        RequestValidation.requireRange("limit", limit, 1, 500);
        sequencer.sequenceCommittedEvents();
        EventId cursor = after == null || after.isEmpty()
                ? new EventId(feed.getBounds().prunedThrough(), 0)
                : EventId.parse(after).orElseThrow(EventId::createUnknownCursorException);
        List<FeedEvent> events = feed.findEventsAfter(cursor.position(), (int) limit);
        validateCursor(cursor);
        return new EventPage(
                events.stream().map(FeedEvent::toView).toList(),
                events.isEmpty()
                        ? cursor.format()
                        : events.get(events.size() - 1).getId());
    }

    /** The bounds are read last, so that whatever was pruned during the request is noticed. */
    private void validateCursor(EventId cursor) {
        boolean matchesEvent = feed.findEventTime(Math.max(1, cursor.position()))
                .filter(at -> at.toEpochMilli() == cursor.epochMillis())
                .isPresent();
        long prunedThrough = feed.getBounds().prunedThrough();
        if (cursor.position() < prunedThrough) {
            throw ErrorCode.CURSOR_EXPIRED.createException(
                    "Events after this cursor have been pruned. Leave it out to read from the oldest that is kept.");
        }
        if (cursor.position() > prunedThrough && !matchesEvent) {
            throw EventId.createUnknownCursorException();
        }
    }
}
