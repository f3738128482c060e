package dev.holdfast.platform.jdbc.embedded;

import static dev.holdfast.support.ShopApiFixture.getId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The embedded database's file under load: its size, a crash during compaction, and a full disk. */
class EmbeddedStorageTest {
    private static final long MEGABYTE = 1 << 20;
    private static final long STOCK = 1_000_000;
    private static final int CLIENT_COUNT = 4;

    private static ApplicationProcess instance;
    private static ShopApiFixture shop;

    private final Set<String> acknowledgedIds = ConcurrentHashMap.newKeySet();
    private final Queue<ApiResponse> rejections = new ConcurrentLinkedQueue<>();
    private TestProduct item;

    @BeforeAll
    static void startInstance() {
        instance = new ApplicationProcess()
                .withSetting("holdfast.compaction-threshold", "4MB")
                .start();
        shop = instance.createShopFixture();
    }

    @AfterAll
    static void stopInstance() {
        instance.close();
    }

    @BeforeEach
    void createProduct() {
        item = shop.createProduct(STOCK);
    }

    @Test
    void fileSizeStaysBoundedAndNoRequestFails() {
        var peakBytes = new AtomicLong();
        long expectedCompactions = countCompactions() + 5;

        placeOrdersUntil(() -> {
            peakBytes.accumulateAndGet(getDirectoryBytes(), Math::max);
            return countCompactions() >= expectedCompactions;
        });

        assertThat(rejections).isEmpty();
        // Five compactions take more than 20 MB of writes.
        assertThat(peakBytes.get()).isLessThan(14 * MEGABYTE);
        assertAcknowledgedOrdersExist();
    }

    @Test
    void killDuringCompactionLosesNoAcknowledgedOrder() {
        Path temporaryFile = instance.getDataDirectory().resolve("holdfast.mv.db.tempFile");
        long initialCompactions = countCompactions();

        placeOrdersUntil(() -> {
            // After one complete compaction, so that the crash also tests commits to a compacted file.
            if (countCompactions() > initialCompactions && Files.exists(temporaryFile)) {
                instance.suspend();
                if (Files.exists(temporaryFile)) {
                    instance.kill();
                } else {
                    instance.resume();
                }
            }
            return !instance.isRunning();
        });
        instance.start();

        await().until(() -> Files.notExists(temporaryFile));
        assertAcknowledgedOrdersExist();
    }

    @Test
    void fullDiskIsReportedAndRecoveryNeedsNoRestart() {
        File databaseFile =
                instance.getDataDirectory().resolve("holdfast.mv.db").toFile();
        placeOrdersUntil(() -> acknowledgedIds.size() >= 10 && databaseFile.length() < 2 * MEGABYTE);

        // Below the compaction threshold, and not block-aligned, so that the last write is partial.
        instance.limitFileSize(3 * MEGABYTE + 1_000);
        try {
            placeOrdersUntil(() -> rejections.size() >= 3 * CLIENT_COUNT && getReadinessStatus() == 503);
            assertThat(rejections)
                    .allSatisfy(response -> response.expectProblem(503, "BUSY"))
                    .allSatisfy(response -> assertThat(response.body()).contains("disk"));
            assertThat(instance.readLog()).contains("unavailable until its disk has free space");
        } finally {
            instance.removeFileSizeLimit();
        }

        await().atMost(Duration.ofSeconds(20)).until(() -> getReadinessStatus() == 200);
        acknowledgedIds.add(getId(shop.placeOrder(item.withQuantity(1))));
        assertAcknowledgedOrdersExist();
        instance.restart();
        assertAcknowledgedOrdersExist();
    }

    @Test
    void uploadToFullDiskIsRejectedAsBusy() {
        // The database file stays below this limit while idle.
        long limitBytes = getDirectoryBytes() + MEGABYTE;
        String csv = "sku,name,price\n" + "x".repeat((int) limitBytes);
        instance.limitFileSize(limitBytes);
        try {
            ApiResponse response =
                    shop.admin().withHeader("Content-Type", "text/csv").post("/admin/imports/products", csv);
            assertThat(response.expectProblem(503, "BUSY").required("detail").asString())
                    .contains("disk");
        } finally {
            instance.removeFileSizeLimit();
        }
    }

    private void placeOrdersUntil(Callable<Boolean> condition) {
        var stopped = new AtomicBoolean();
        // The last task evaluates the condition, and the others are clients.
        ConcurrentRunner.runConcurrently(CLIENT_COUNT + 1, index -> {
            if (index < CLIENT_COUNT) {
                while (!stopped.get()) {
                    placeOrder();
                }
            } else {
                try {
                    await().atMost(Duration.ofSeconds(40))
                            .pollInterval(Duration.ofMillis(5))
                            .until(condition);
                } finally {
                    stopped.set(true);
                }
            }
            return null;
        });
    }

    private void placeOrder() {
        try {
            ApiResponse response = shop.sendOrder(item.withQuantity(1));
            if (response.status() == 201) {
                acknowledgedIds.add(getId(response.parseJson()));
            } else {
                rejections.add(response);
            }
        } catch (UncheckedIOException _) {
            // Only a killed instance may drop a connection.
            await().until(() -> !instance.isRunning());
        }
    }

    private void assertAcknowledgedOrdersExist() {
        List<String> storedIds = shop.admin().listAll("/admin/orders?productId={}&limit=500", item.id()).stream()
                .map(ShopApiFixture::getId)
                .toList();
        assertThat(acknowledgedIds).isNotEmpty().isSubsetOf(storedIds);
        shop.assertStock(item, STOCK - storedIds.size(), storedIds.size(), 0);
    }

    private static int getReadinessStatus() {
        return instance.createAnonymousClient()
                .withRootPath()
                .get("/actuator/health/readiness")
                .status();
    }

    private static long countCompactions() {
        return instance.readLog()
                .lines()
                .filter(line -> line.contains("Compacted the embedded database"))
                .count();
    }

    private static long getDirectoryBytes() {
        return Arrays.stream(instance.getDataDirectory().toFile().listFiles())
                .mapToLong(File::length)
                .sum();
    }
}
