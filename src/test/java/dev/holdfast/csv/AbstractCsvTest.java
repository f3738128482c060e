package dev.holdfast.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.io.StringReader;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import tools.jackson.databind.JsonNode;

/** In a file, {@code ~} stands for a prefix that no other test's SKUs and categories have. */
abstract class AbstractCsvTest extends AbstractMultiLocationTest {
    final String prefix = ShopApiFixture.createUniqueName("S") + "-";

    ApiResponse sendImport(String path, String file) {
        return sendImport(admin, path, file);
    }

    ApiResponse sendImport(ApiClient caller, String path, String file) {
        return caller.withHeader("Content-Type", "text/csv").post("/admin/imports/" + path, file.replace("~", prefix));
    }

    ApiResponse sendImport(String path, String file, Charset charset, String contentType) {
        return admin.withHeader("Content-Type", contentType)
                .post("/admin/imports/" + path, BodyPublishers.ofString(file.replace("~", prefix), charset));
    }

    TestProduct createProduct(String sku, long stock) {
        return shop.createProduct(Map.of("sku", prefix + sku, "stock", stock));
    }

    List<JsonNode> findProducts(String sku) {
        return admin.listAll("/admin/products?sku={}", prefix + sku);
    }

    JsonNode getProductJson(String sku) {
        return findProducts(sku).get(0);
    }

    TestProduct getProduct(String sku) {
        return new TestProduct(getProductJson(sku).required("id").asLong(), prefix + sku);
    }

    String export(String path) {
        ApiResponse response = admin.get("/admin/exports/" + path);
        assertThat(response.status()).as("%s", response).isEqualTo(200);
        assertThat(response.getHeader("Content-Type")).startsWith("text/csv");
        return response.body();
    }

    /** The exported rows that have this value in this column. */
    List<Map<String, String>> exportRows(String path, String column, Object value) throws IOException {
        return CSVFormat.RFC4180
                .builder()
                .setHeader()
                .get()
                .parse(new StringReader(export(path).substring(1)))
                .stream()
                .map(CSVRecord::toMap)
                .filter(row -> row.get(column).equals(value.toString()))
                .toList();
    }

    /** As in {@code 3 rows: 1 created, 2 changed, 0 unchanged}. */
    static String getSummary(JsonNode report) {
        return "%s rows: %s created, %s changed, %s unchanged"
                .formatted(report.get("rows"), report.get("created"), report.get("changed"), report.get("unchanged"));
    }

    /** Each as its row, its column if it has one, and its message. */
    static List<String> getNotes(JsonNode list) {
        return list.valueStream()
                .map(note -> note.required("row") + " "
                        + (note.hasNonNull("column") ? "[" + note.get("column").asString() + "] " : "")
                        + note.required("message").asString())
                .toList();
    }

    static List<String> getErrors(ApiResponse response) {
        return getNotes(response.expectProblem(422, "INVALID_FILE").required("errors"));
    }

    static void assertStartWith(List<String> notes, String... expectedPrefixes) {
        assertThat(notes)
                .zipSatisfy(
                        List.of(expectedPrefixes),
                        (note, start) -> assertThat(note).startsWith(start));
    }

    static String generateLines(int count, String pattern) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.formatted(i) + "\n")
                .collect(joining());
    }
}
