package dev.holdfast.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.MariaDbNode;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** Real MariaDB replication. A row that only the replica has shows which server answered. */
@EnabledIf(MariaDbNode.IS_INSTALLED)
class ReadReplicaIT {
    @AutoClose
    private final MariaDbNode primary = MariaDbNode.startStandalone("--log-bin=bin", "--server-id=1");

    @AutoClose
    private final MariaDbNode replica = MariaDbNode.startStandalone("--server-id=2", "--read-only");

    @AutoClose
    private final ApplicationProcess instance = new ApplicationProcess();

    @Test
    void heavyReadsUseTheReplicaOnlyWhileItKeepsUp() {
        replica.execute(
                "change master to master_host = '127.0.0.1', master_user = 'root', master_use_gtid = slave_pos, master_port = "
                        + primary.getPort(),
                "start slave");
        primary.createSchema();
        ShopApiFixture shop = instance.withSetting(primary.getDatabase().getSettings())
                .withSetting("spring.datasource.username", "shop")
                .withSetting("holdfast.replica.url", replica.getDatabase().getUrl())
                .start()
                .createShopFixture();
        TestProduct item = shop.createProduct(Map.of("name", "Teapot", "stock", 10));
        shop.placeOrderWith(item.withQuantity(1), "reference", "from-primary");
        await().until(() -> replica.query("count(*) from holdfast.orders").equals("1"));
        replica.execute(
                "update holdfast.orders set reference = 'from-replica'",
                "update holdfast.inventory set available = 777");

        awaitUsable(true);
        assertThat(shop.admin().get("/admin/exports/orders").body()).contains("from-replica");
        assertThat(shop.admin().get("/admin/exports/stock").body()).doesNotContain("777");
        assertThat(shop.admin().get("/admin/orders").body()).contains("from-primary");
        assertThat(shop.storefront().listAll("/products?q=teapot"))
                .singleElement()
                .satisfies(product ->
                        assertThat(product.required("stock").asLong()).isEqualTo(9));
        replica.execute("update holdfast.products set search_text = 'other'");
        assertThat(shop.storefront().listAll("/products?q=teapot")).isEmpty();

        replica.execute("stop slave");
        awaitUsable(false);
        assertThat(shop.admin().get("/admin/exports/orders").body()).contains("from-primary");
        assertThat(shop.storefront().listAll("/products?q=teapot")).hasSize(1);

        replica.execute("start slave");
        awaitUsable(true);
        replica.close();
        assertThat(shop.admin().get("/admin/exports/orders").body()).contains("from-primary");
        awaitUsable(false);
        assertThat(instance.readLog()).contains("The replica is left out");
    }

    private void awaitUsable(boolean expected) {
        await().untilAsserted(() -> assertThat(instance.createAdminClient()
                        .withRootPath()
                        .get("/actuator/prometheus")
                        .body())
                .contains("holdfast_replica_usable " + (expected ? "1.0" : "0.0")));
    }
}
