package dev.holdfast.event.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookResponseTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120                           | 120
            Fri, 08 Jan 2027 12:05:00 GMT | 300
            Fri, 08 Jan 2027 11:00:00 GMT | 0
            Sat, 08 Jan 2028 12:00:00 GMT | 86400
            99999999999999999999999       | 86400
            -5                            | 0
            soon                          | 0
                                          | 0
            """)
    void retryAfterIsSecondsOrADateUpToOneDay(String header, long expectedSeconds) {
        assertThat(new WebhookResponse(429, header).parseRetryAfter(Instant.parse("2027-01-08T12:00:00Z")))
                .hasSeconds(expectedSeconds);
    }
}
