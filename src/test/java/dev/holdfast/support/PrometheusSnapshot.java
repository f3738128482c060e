package dev.holdfast.support;

import static org.assertj.core.api.Assertions.assertThat;

/** What Prometheus would read at one moment. */
public record PrometheusSnapshot(String text) {
    public static PrometheusSnapshot of(ApiClient caller) {
        ApiResponse response = caller.withRootPath().get("/actuator/prometheus");
        assertThat(response.status()).as("%s", response).isEqualTo(200);
        return new PrometheusSnapshot(response.body());
    }

    /** Of a series written with its labels, as in the text. One that does not exist yet is 0. */
    public double getValue(String series) {
        return text.lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .sum();
    }

    public double getIncrease(PrometheusSnapshot earlier, String series) {
        return getValue(series) - earlier.getValue(series);
    }
}
