package dev.holdfast.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.test.context.TestPropertySource;

/**
 * For tests with several locations. They share a shop of their own, since a second location changes what every
 * movement must say. It has {@code main}, then {@link #EAST}, by priority.
 */
@TestPropertySource(properties = "spring.application.name=holdfast-warehouse")
public abstract class AbstractMultiLocationTest extends AbstractIntegrationTest {
    protected static final String EAST = "East";

    @BeforeEach
    protected void createEastLocation() {
        var east = Map.of("code", EAST, "name", "East", "priority", 5, "active", true);
        if (admin.put("/admin/locations/" + EAST, east).status() == 404) {
            admin.post("/admin/locations", east).expectStatus(201);
        }
    }

    protected TestProduct createStockedProduct(long atMain, long atEast) {
        TestProduct item = shop.createProduct(atMain);
        countStock(item, EAST, atEast).expectStatus(201);
        return item;
    }

    protected ApiResponse countStock(TestProduct item, String location, long onHand) {
        return admin.post("/admin/stock/counts", Map.of("sku", item.sku(), "onHand", onHand, "location", location));
    }

    protected StockLevelSnapshot getLevelsAt(TestProduct item, String location) {
        return admin.get("/admin/stock/{}", item.id())
                .expectStatus(200)
                .required("locations")
                .valueStream()
                .filter(at -> at.required("location").asString().equals(location))
                .map(StockLevelSnapshot::of)
                .findAny()
                .orElseThrow();
    }

    @AfterEach
    protected void assertNoDrift() {
        assertThat(admin.post("/admin/reconciliations").expectStatus(200).required("drifts"))
                .isEmpty();
    }
}
