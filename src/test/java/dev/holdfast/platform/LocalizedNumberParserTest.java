package dev.holdfast.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.platform.error.ApiException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalizedNumberParserTest {
    @ParameterizedTest
    @CsvSource({
        "USD,9,900",
        "USD,9.5,950",
        "USD,009.05,905",
        "USD,.5,50",
        "USD,1234567890123,123456789012300",
        "USD,$9.50,950",
        "JPY,9.00,9",
        "KWD,1.250,1250"
    })
    void moneyIsReadInMinorUnits(String currency, String text, long expectedAmount) {
        assertThat(new LocalizedNumberParser(currency).parseMoney(text)).isEqualTo(expectedAmount);
    }

    @ParameterizedTest
    @CsvSource({"USD,''", "USD,.", "USD,9.", "USD,1..2", "USD,1.234", "USD,9a", "USD,٩", "JPY,9.5"})
    void otherTextIsRejected(String currency, String text) {
        assertThatThrownBy(() -> new LocalizedNumberParser(currency).parseMoney(text))
                .isInstanceOf(ApiException.class);
    }
}
