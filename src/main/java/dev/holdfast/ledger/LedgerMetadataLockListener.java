package dev.holdfast.ledger;

import dev.holdfast.platform.jdbc.DatabaseVendor;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Keeps the partitions as they are for as long as a snapshot is open. A snapshot does not cover changes to tables, so
 * one that came to the ledger after a drop would find the old balances, but not the entries that go with them.
 */
@Component
class LedgerMetadataLockListener implements TransactionExecutionListener {
    private static final Logger log = LoggerFactory.getLogger(LedgerMetadataLockListener.class);

    private final DatabaseVendor vendor;
    private final JdbcTemplate db;

    LedgerMetadataLockListener(DatabaseVendor vendor, DataSource dataSource) {
        this.vendor = vendor;
        this.db = new JdbcTemplate(dataSource);
    }

    @Override
    public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
        Integer isolation = TransactionSynchronizationManager.getCurrentTransactionIsolationLevel();
        if (failure == null
                && !vendor.isEmbedded()
                && isolation != null
                && isolation == vendor.getSnapshotIsolation()) {
            try {
                // A table that a transaction has named cannot be altered until it ends.
                db.execute("select 1 from ledger, ledger_detached where 1 = 0");
            } catch (DataAccessException e) {
                // Throwing would leave the transaction open. A lost connection fails its next statement too.
                log.warn("A snapshot could not hold the ledger's partitions: {}", e.toString());
            }
        }
    }
}
