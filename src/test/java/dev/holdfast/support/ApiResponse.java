package dev.holdfast.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP response of the service. The {@code expect} methods assert, and return the body. */
public record ApiResponse(String request, int status, HttpHeaders headers, String body) {
    public JsonNode parseJson() {
        return JsonMapper.shared().readTree(body);
    }

    public String getHeader(String name) {
        return headers.firstValue(name).orElse(null);
    }

    /** Such as {@code 201} or {@code 409 OUT_OF_STOCK}, for counting how a race ended. */
    public String getOutcome() {
        return status < 400
                ? "" + status
                : status + " " + parseJson().path("code").asString();
    }

    public JsonNode expectStatus(int expected) {
        assertThat(status).as("%s", this).isEqualTo(expected);
        return parseJson();
    }

    public JsonNode expectProblem(int expected) {
        JsonNode problem = expectStatus(expected);
        assertThat(getHeader("Content-Type")).as("%s", this).startsWith("application/problem+json");
        assertThat(problem.path("status").asInt(0)).as("%s", this).isEqualTo(expected);
        assertThat(problem.path("code").asString("")).as("code of %s", this).isNotBlank();
        assertThat(problem.path("detail").asString("")).as("detail of %s", this).isNotBlank();
        return problem;
    }

    public JsonNode expectProblem(int expected, String code) {
        JsonNode problem = expectProblem(expected);
        assertThat(problem.get("code").asString()).as("%s", this).isEqualTo(code);
        return problem;
    }

    public JsonNode expectInvalid() {
        JsonNode problem = expectProblem(400, "INVALID_REQUEST");
        assertThat(problem.path("errors")).as("errors of %s", this).isNotEmpty();
        return problem;
    }

    /** A 400 that reports a field whose path includes this name. */
    public void expectInvalid(String field) {
        assertThat(expectInvalid().get("errors")).as("%s", this).anySatisfy(error -> {
            assertThat(error.path("field").asString("")).contains(field);
            assertThat(error.path("message").asString("")).isNotBlank();
        });
    }

    @Override
    public String toString() {
        return request + " -> " + status + " " + body.substring(0, Math.min(body.length(), 1_000));
    }
}
