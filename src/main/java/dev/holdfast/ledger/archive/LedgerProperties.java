package dev.holdfast.ledger.archive;

import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.convert.DurationUnit;

/** The {@code holdfast.ledger.*} properties. Without a retention period, nothing is archived. */
@ConfigurationProperties("holdfast.ledger")
record LedgerProperties(
        @DurationUnit(ChronoUnit.DAYS) @Nullable Duration retention) {
    LedgerProperties {
        if (retention != null && (retention.toDays() < 1 || retention.toDays() > 36_500)) {
            throw new IllegalArgumentException("HOLDFAST_LEDGER_RETENTION must be between 1d and 36500d, or unset");
        }
    }

    /** The oldest month that has not wholly passed out of the retention period. */
    Optional<YearMonth> getFirstRetainedMonth(Instant now) {
        return Optional.ofNullable(retention)
                .map(period -> YearMonth.from(now.minus(period).atOffset(ZoneOffset.UTC)));
    }
}
