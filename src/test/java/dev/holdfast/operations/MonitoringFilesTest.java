package dev.holdfast.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.PrometheusSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The alert rules and the dashboard query only what the service exports. */
class MonitoringFilesTest extends AbstractIntegrationTest {
    private static final Pattern NON_METRIC_SYNTAX = Pattern.compile(
            "\\{[^}]*}|\\[[^]]*]|\\b(by|on|without|ignoring)\\s*\\([^)]*\\)|\\w+\\s*(?=\\(|by\\b)|\\b(and|or|unless|bool)\\b");

    @Test
    void everyMetricInTheAlertRulesExists() throws IOException {
        Object rules = new Yaml().load(Files.readString(Path.of("monitoring/alerts.yml")));

        assertMetricsExist(JsonMapper.shared().valueToTree(rules));
    }

    @Test
    void everyMetricInTheDashboardExists() {
        assertMetricsExist(JsonMapper.shared().readTree(Path.of("monitoring/dashboard.json")));
    }

    @Test
    void metricNamesAreExtractedFromAQuery() {
        assertThat(extractMetricNames("sum by (le) (rate(first_total{a=\"b\"}[5m])) > 0.5 and on (job) second"))
                .containsExactly("first_total", "second");
    }

    private void assertMetricsExist(JsonNode document) {
        shop.placeOrder(shop.createProduct(1).withQuantity(1));
        // Prometheus itself records "up".
        List<String> exported = Stream.concat(
                        Stream.of("up"),
                        PrometheusSnapshot.of(admin).text().lines().map(line -> line.split("[{ ]", 2)[0]))
                .distinct()
                .toList();

        assertThat(document.findValuesAsString("expr"))
                .isNotEmpty()
                .allSatisfy(query -> assertThat(extractMetricNames(query))
                        .as(query)
                        .isNotEmpty()
                        .isSubsetOf(exported));
    }

    private static List<String> extractMetricNames(String query) {
        return Pattern.compile("\\b[a-zA-Z_][\\w:]*")
                .matcher(NON_METRIC_SYNTAX.matcher(query).replaceAll(" "))
                .results()
                .map(match -> match.group())
                .toList();
    }
}
