package dev.holdfast.platform.jdbc;

import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A migration that SQL cannot express. Flyway runs every such bean, in one sequence of versions with {@code db/migration}. */
public abstract class JdbcMigration implements JavaMigration {
    private final String version;
    private final String description;

    protected JdbcMigration(String version, String description) {
        this.version = version;
        this.description = description;
    }

    protected abstract void migrateData(JdbcTemplate db);

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion(version);
    }

    @Override
    public String getDescription() {
        return description;
    }

    @Override
    public @Nullable Integer getChecksum() {
        return null;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return true;
    }

    @Override
    public void migrate(Context context) {
        migrateData(new JdbcTemplate(new SingleConnectionDataSource(context.getConnection(), true)));
    }
}
