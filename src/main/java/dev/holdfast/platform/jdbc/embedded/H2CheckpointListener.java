package dev.holdfast.platform.jdbc.embedded;

import dev.holdfast.platform.jdbc.DatabaseVendor;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;

/** H2 does not force a commit to disk by itself, so this does, before the response is sent. */
@Component
class H2CheckpointListener implements TransactionExecutionListener {
    private final DatabaseVendor vendor;
    private final JdbcTemplate db;

    H2CheckpointListener(DatabaseVendor vendor, DataSource dataSource) {
        this.vendor = vendor;
        this.db = new JdbcTemplate(dataSource);
    }

    @Override
    public void afterCommit(TransactionExecution transaction, @Nullable Throwable failure) {
        if (vendor.isEmbedded() && failure == null && !transaction.isReadOnly()) {
            db.execute("checkpoint sync");
        }
    }
}
