package dev.holdfast.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Follows the feed as a shop would. */
public final class FeedReader {
    private final ApiClient admin;
    private String cursor = "";

    private FeedReader(ApiClient admin) {
        this.admin = admin;
    }

    public static FeedReader openAtStart(ApiClient admin) {
        return new FeedReader(admin);
    }

    public static FeedReader openAtEnd(ApiClient admin) {
        var reader = new FeedReader(admin);
        reader.readEvents();
        return reader;
    }

    public static List<String> getTypes(List<JsonNode> events) {
        return events.stream().map(event -> event.required("type").asString()).toList();
    }

    public String getCursor() {
        return cursor;
    }

    /** Everything since the last read. */
    public List<JsonNode> readEvents() {
        var events = new ArrayList<JsonNode>();
        for (List<JsonNode> page = readPage(500); !page.isEmpty(); page = readPage(500)) {
            events.addAll(page);
        }
        return events;
    }

    /** The same, without what other tests' orders and products are doing. */
    public List<JsonNode> readEventsAbout(TestProduct item) {
        return filterEvents("productId", "" + item.id());
    }

    public List<JsonNode> readEventsAbout(JsonNode order) {
        return filterEvents("orderId", ShopApiFixture.getId(order));
    }

    public List<JsonNode> filterEvents(String field, String value) {
        return readEvents().stream()
                .filter(event -> event.get("data").path(field).asString("").equals(value))
                .toList();
    }

    public List<JsonNode> readPage(int limit) {
        JsonNode page =
                admin.get("/admin/events?after={}&limit={}", cursor, limit).expectStatus(200);
        cursor = page.required("nextCursor").stringValue();
        assertThat(page.required("items").size()).isLessThanOrEqualTo(limit);
        return page.required("items").valueStream().toList();
    }
}
