package dev.holdfast.event.feed;

import static dev.holdfast.event.FeedReader.getTypes;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.event.FeedReader;
import dev.holdfast.event.OutboxRepository;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

class FeedTest extends AbstractIntegrationTest {
    private final String sku = createUniqueName("marker");

    @Autowired
    private OutboxRepository outbox;

    @Autowired
    private TransactionTemplate transaction;

    @Autowired
    private JdbcTemplate db;

    @Autowired
    private EventFeedRepository rows;

    private FeedReader feed;

    @BeforeEach
    void createFeedReader() {
        feed = FeedReader.openAtEnd(admin);
    }

    @Test
    void anEventThatCommitsAfterALaterOneIsNotSkipped() {
        transaction.executeWithoutResult(slow -> {
            publish(1, 2);
            CompletableFuture.runAsync(() -> commit(2, 3)).join();

            assertThat(getEventNumbers(feed.readEvents())).containsExactly(2);
        });

        assertThat(getEventNumbers(feed.readEvents())).containsExactly(1);
    }

    @Test
    void anEventCommitsWithItsChangeOrNotAtAll() {
        transaction.executeWithoutResult(failing -> {
            publish(1, 2);
            failing.setRollbackOnly();
        });
        assertThatThrownBy(() -> publish(2, 3)).isInstanceOf(IllegalStateException.class);
        commit(3, 4);

        assertThat(getEventNumbers(feed.readEvents())).containsExactly(3);
    }

    @Test
    void aPageCanEndInsideABatch() {
        commit(0, 1_100);

        var events = new ArrayList<JsonNode>();
        for (int limit : List.of(1, 7, 491, 1, 500, 99)) {
            List<JsonNode> page = feed.readPage(limit);
            assertThat(page).hasSize(limit);
            events.addAll(page);
        }
        events.addAll(feed.readEvents());

        assertThat(getEventNumbers(events))
                .isEqualTo(IntStream.range(0, 1_100).boxed().toList());
        assertThat(events).map(ShopApiFixture::getId).doesNotHaveDuplicates();
    }

    @Test
    void severalSequencersAssignEachEventOnePosition() {
        var events = new ArrayList<JsonNode>();

        ConcurrentRunner.runConcurrently(5, n -> {
            var own = new OutboxSequencer(db, transaction, rows);
            for (int i = n * 100; i < (n + 1) * 100; i += 5) {
                commit(i, i + 5);
                own.sequenceCommittedEvents();
                if (n == 0) {
                    events.addAll(feed.readEvents());
                }
            }
            return n;
        });
        events.addAll(feed.readEvents());

        assertThat(getEventNumbers(events)).hasSize(500).doesNotHaveDuplicates();
        assertThat(getEventNumbers(events).stream()
                        .collect(groupingBy(number -> number / 100))
                        .values())
                .allSatisfy(ofOneWriter -> assertThat(ofOneWriter).isSorted());
    }

    @Test
    void aBlockedSequencerStopsNeitherSalesNorReaders() {
        TestProduct mug = shop.createProduct(5);
        feed.readEvents();

        JsonNode order = transaction.execute(blocked -> {
            rows.lockBounds();
            JsonNode placed = shop.placeOrder(mug.withQuantity(1));
            assertThat(feed.readEventsAbout(placed)).isEmpty();
            return placed;
        });

        assertThat(getTypes(feed.readEventsAbout(order))).containsExactly("order.placed");
    }

    @Test
    void eachOrdersEventsKeepTheirOrderUnderConcurrency() {
        TestProduct mug = shop.createProduct(40);

        List<JsonNode> orders = ConcurrentRunner.runConcurrently(
                40,
                n -> shop.shipOrder(shop.placePaidOrder(mug.withQuantity(1))).expectStatus(200));

        var byOrder = feed.readEvents().stream()
                .collect(groupingBy(event -> event.at("/data/orderId").asString(""), toList()));
        assertThat(orders)
                .allSatisfy(order -> assertThat(getTypes(byOrder.get(getId(order))))
                        .containsExactly("order.placed", "order.paid", "shipment.created", "order.shipped"));
    }

    @Test
    void eachProductsEventsKeepTheirOrderUnderConcurrency() {
        TestProduct mug = shop.createProduct(1);

        ConcurrentRunner.runConcurrently(
                40,
                n -> admin.post("/admin/stock/receipts", mug.withQuantity(1)).expectStatus(201));

        assertThat(feed.readEventsAbout(mug))
                .filteredOn(event -> event.get("type").asString().equals("stock.changed"))
                .map(event -> event.at("/data/stock").asInt())
                .isEqualTo(IntStream.rangeClosed(1, 41).boxed().toList());
    }

    @Test
    void aCursorThatTheFeedDidNotIssueIsRejected() {
        commit(0, 1);
        feed.readEvents();
        EventId last = EventId.parse(feed.getCursor()).orElseThrow();

        for (String forged : List.of(
                "nonsense",
                "7",
                "-1-0",
                "9".repeat(30) + "-0",
                "9".repeat(18) + "-0",
                new EventId(last.position() + 1_000_000, last.epochMillis()).format(),
                new EventId(last.position(), last.epochMillis() + 1).format())) {
            admin.get("/admin/events?after={}", forged).expectInvalid("after");
        }
    }

    @Test
    void theFeedIsForAdminsAndInBoundedPages() {
        anonymous.get("/admin/events").expectProblem(401, "UNAUTHENTICATED");
        storefront.get("/admin/events").expectProblem(403, "FORBIDDEN");
        admin.get("/admin/events?limit=0").expectInvalid("limit");
        admin.get("/admin/events?limit=501").expectInvalid("limit");
    }

    private void commit(int from, int to) {
        transaction.executeWithoutResult(status -> publish(from, to));
    }

    /** Each event has its number as a negative {@code productId}, which no real product has. */
    private void publish(int from, int to) {
        outbox.publishEvents(IntStream.range(from, to)
                .mapToObj(number -> new Event(
                        EventType.PRODUCT_CHANGED,
                        sku,
                        Map.of("sku", sku, "productId", -number, "discontinued", false)))
                .toList());
    }

    private List<Integer> getEventNumbers(List<JsonNode> events) {
        return events.stream()
                .filter(event -> event.at("/data/sku").asString("").equals(sku))
                .map(event -> -event.at("/data/productId").asInt())
                .toList();
    }
}
