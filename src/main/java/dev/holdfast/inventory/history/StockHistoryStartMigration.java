package dev.holdfast.inventory.history;

import dev.holdfast.platform.jdbc.JdbcMigration;
import java.time.Clock;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Records from when the history is exact, in a shop that had stock before. In Java, because the databases share no function for UTC. */
@Component
class StockHistoryStartMigration extends JdbcMigration {
    private final Clock clock;

    StockHistoryStartMigration(Clock clock) {
        super("10", "stock history start");
        this.clock = clock;
    }

    @Override
    protected void migrateData(JdbcTemplate db) {
        db.update(
                "insert into shop_settings select ?, ? from inventory limit 1",
                StockHistoryRepository.START_SETTING,
                clock.instant().toString());
    }
}
