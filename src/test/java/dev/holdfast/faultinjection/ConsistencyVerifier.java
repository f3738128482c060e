package dev.holdfast.faultinjection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import dev.holdfast.support.TestSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Records the responses of one test, and compares them with the final database state. */
final class ConsistencyVerifier {
    private record Stored(String customer, String id, String status) {}

    private final JdbcClient db;
    private final Map<Long, Long> received = new ConcurrentHashMap<>();
    private final Map<String, String> orderByCustomer = new ConcurrentHashMap<>();
    private final Map<String, String> statusByOrder = new ConcurrentHashMap<>();

    ConsistencyVerifier(TestSchema database) {
        this.db = database.createJdbcClient();
    }

    TestProduct recordInitialStock(TestProduct item, long units) {
        received.put(item.id(), units);
        return item;
    }

    /** Records the order in a response, if there is one. */
    ApiResponse recordResponse(ApiResponse response) {
        if (response.status() < 300) {
            JsonNode order = response.parseJson();
            String id = ShopApiFixture.getId(order);
            String earlier =
                    orderByCustomer.putIfAbsent(order.required("customerId").asString(), id);
            assertThat(earlier).as("the order that the same key got before").isIn(null, id);
            if (!ShopApiFixture.getStatus(order).equals("PENDING_PAYMENT")) {
                statusByOrder.put(id, ShopApiFixture.getStatus(order));
            }
        }
        return response;
    }

    void verifyConsistency() {
        List<Stored> stored = db.sql("""
                        select customer_id, id, status from orders
                        where id in (select order_id from order_lines where product_id in (%s))""".formatted(joinProductIds()))
                .query((row, n) -> new Stored(
                        new String(row.getBytes(1), UTF_8),
                        JdbcSupport.toUuid(row.getBytes(2)).toString(),
                        row.getString(3)))
                .list();
        var ids = new HashMap<String, String>();
        var statuses = new HashMap<String, String>();
        for (Stored order : stored) {
            assertThat(ids.put(order.customer(), order.id()))
                    .as("a second order of %s", order.customer())
                    .isNull();
            statuses.put(order.id(), order.status());
        }
        assertThat(orderByCustomer).as("acknowledged orders").isNotEmpty();
        orderByCustomer.forEach((customer, id) ->
                assertThat(ids.get(customer)).as("the order of %s", customer).isEqualTo(id));
        statusByOrder.forEach(
                (id, status) -> assertThat(statuses.get(id)).as("order %s", id).isEqualTo(status));
        verifyStock();
    }

    /** Computes each stock row from what was received and from the orders, and compares the ledger too. */
    private void verifyStock() {
        Map<Long, Long> unpaid = sumOrderUnits("PENDING_PAYMENT");
        Map<Long, Long> paid = sumOrderUnits("PAID");
        Map<Long, Long> available = sumByProduct("available", "inventory");
        Map<Long, Long> reserved = sumByProduct("reserved", "inventory");
        Map<Long, Long> committed = sumByProduct("committed", "inventory");
        Map<Long, Long> ledger = sumByProduct("quantity", "ledger");
        received.forEach((id, units) -> {
            long held = unpaid.getOrDefault(id, 0L);
            long sold = paid.getOrDefault(id, 0L);
            assertThat(held + sold).as("allocated units of product %d", id).isLessThanOrEqualTo(units);
            assertThat(new StockLevelSnapshot(available.get(id), reserved.get(id), committed.get(id)))
                    .as("stock of product %d", id)
                    .isEqualTo(new StockLevelSnapshot(units - held - sold, held, sold));
            assertThat(ledger.get(id)).as("ledger of product %d", id).isEqualTo(units - sold);
        });
    }

    private Map<Long, Long> sumOrderUnits(String status) {
        return sumByProduct("quantity", "order_lines join orders on id = order_id and status = '" + status + "'");
    }

    private Map<Long, Long> sumByProduct(String column, String table) {
        return db
                .sql("select product_id, sum(%s) from %s where product_id in (%s) group by product_id"
                        .formatted(column, table, joinProductIds()))
                .query((row, n) -> Map.entry(row.getLong(1), row.getLong(2)))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private String joinProductIds() {
        return JdbcSupport.joinIds(received.keySet());
    }
}
