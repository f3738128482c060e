package dev.holdfast.platform.jdbc;

import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Serializes transactions whose rule spans rows that they do not all write. It writes a row, because Galera replicates
 * no read lock: of two holders on different nodes, only one can commit.
 */
public enum TransactionLock {
    CATEGORY_TREE,
    EVENT_FEED,
    LOCATIONS;

    /** Holds the lock until the current transaction ends. */
    public void acquire(JdbcTemplate db) {
        db.update("update locks set version = version + 1 where name = ?", name());
    }
}
