package dev.holdfast.demo;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.springframework.core.env.SimpleCommandLinePropertySource;
import tools.jackson.databind.JsonNode;

/** The {@code flash-sale} command: concurrent buyers order one new product on a local instance. */
public final class FlashSaleCommand {
    private static final int CONCURRENCY = 128;
    private static final int MAX_COUNT = 1_000_000;
    private static final Map<String, String> DEFAULTS =
            Map.of("buyers", "5000", "units", "100", "port", "8080", "data-dir", "data");

    private final LocalApiClient client;
    private final int buyerCount;
    private final int unitCount;
    private final PrintStream out;
    private final String sku = "FLASH-" + UUID.randomUUID().toString().substring(0, 8);
    private final AtomicInteger responseCount = new AtomicInteger();

    private FlashSaleCommand(LocalApiClient client, int buyerCount, int unitCount, PrintStream out) {
        this.client = client;
        this.buyerCount = buyerCount;
        this.unitCount = unitCount;
        this.out = out;
    }

    /** Returns the exit status: 0 if the stock is consistent, 1 if it is not, and 2 if the sale could not run. */
    public static int run(String[] arguments, PrintStream out) {
        try {
            Map<String, String> options = parseOptions(arguments);
            var client = new LocalApiClient(
                    parseIntOption(options, "port", 65_535), Path.of(requireNonNull(options.get("data-dir"))));
            return new FlashSaleCommand(
                                    client,
                                    parseIntOption(options, "buyers", MAX_COUNT),
                                    parseIntOption(options, "units", MAX_COUNT),
                                    out)
                            .runSale()
                    ? 0
                    : 1;
        } catch (IllegalArgumentException | IllegalStateException | CompletionException e) {
            out.println((e instanceof CompletionException ? requireNonNull(e.getCause()) : e).getMessage());
            return 2;
        }
    }

    private boolean runSale() {
        long id = client.sendRequest(
                        "POST",
                        "/admin/products",
                        sku,
                        Map.of("sku", sku, "name", "Flash sale", "price", 2500, "stock", unitCount))
                .path("id")
                .asLong();
        out.printf("%,d buyers want one each of %,d units.%n", buyerCount, unitCount);
        long start = System.nanoTime();
        long soldCount = placeOrders();
        double seconds = (System.nanoTime() - start) / 1e9;

        // Its unpaid orders will time out, and their units must not go on sale then.
        client.sendRequest("DELETE", "/admin/products/" + id, sku, Map.of());
        JsonNode stock = client.sendRequest("GET", "/admin/stock/" + id, sku, Map.of());
        boolean isConsistent = soldCount == Math.min(buyerCount, unitCount)
                && stock.path("reserved").asLong() == soldCount
                && stock.path("available").asLong() == unitCount - soldCount
                && client.sendRequest("POST", "/admin/reconciliations", sku, Map.of())
                        .path("drifts")
                        .isEmpty();
        out.printf(
                "Sold %,d and rejected %,d as out of stock, in %.1f s.%n", soldCount, buyerCount - soldCount, seconds);
        out.println(isConsistent ? "Stock and orders agree." : "Stock and orders disagree: " + stock);
        return isConsistent;
    }

    private long placeOrders() {
        ExecutorService executor = Executors.newFixedThreadPool(CONCURRENCY);
        try {
            List<CompletableFuture<Boolean>> attempts = IntStream.rangeClosed(1, buyerCount)
                    .mapToObj(buyerIndex -> CompletableFuture.supplyAsync(() -> placeOrder(buyerIndex), executor))
                    .toList();
            return attempts.stream().filter(CompletableFuture::join).count();
        } finally {
            executor.shutdownNow();
        }
    }

    private boolean placeOrder(int buyerIndex) {
        var order = Map.of("customerId", "buyer-" + buyerIndex, "items", List.of(Map.of("sku", sku, "quantity", 1)));
        boolean isAccepted = !client.sendRequest("POST", "/orders", sku + "-" + buyerIndex, order)
                .has("code");
        int completedCount = responseCount.incrementAndGet();
        if (completedCount % Math.max(1, buyerCount / 10) == 0) {
            out.printf("%,9d answered%n", completedCount);
        }
        return isAccepted;
    }

    private static Map<String, String> parseOptions(String[] arguments) {
        var commandLine = new SimpleCommandLinePropertySource(arguments);
        Map<String, String> options = new HashMap<>(DEFAULTS);
        Arrays.stream(commandLine.getPropertyNames())
                .forEach(name -> options.put(name, requireNonNull(commandLine.getProperty(name))));
        if (options.size() > DEFAULTS.size() || !"flash-sale".equals(commandLine.getProperty("nonOptionArgs"))) {
            throw new IllegalArgumentException(
                    "Usage: flash-sale [--buyers=5000] [--units=100] [--port=8080] [--data-dir=data]");
        }
        return options;
    }

    private static int parseIntOption(Map<String, String> options, String name, int maxValue) {
        String text = requireNonNull(options.get(name));
        if (!text.matches("[1-9]\\d{0,8}") || Integer.parseInt(text) > maxValue) {
            throw new IllegalArgumentException("--%s must be a whole number from 1 to %d.".formatted(name, maxValue));
        }
        return Integer.parseInt(text);
    }
}
