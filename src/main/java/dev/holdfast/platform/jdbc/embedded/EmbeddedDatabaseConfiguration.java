package dev.holdfast.platform.jdbc.embedded;

import dev.holdfast.platform.DataDirectory;
import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.error.InvalidConfigurationException;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.pool.BulkheadDataSource;
import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.unit.DataSize;

/** Supervises the embedded database, if it is in use. */
@Configuration(proxyBeanMethods = false)
class EmbeddedDatabaseConfiguration {
    /** Starts after the migrations, which a compaction would abort. */
    @Bean
    @DependsOnDatabaseInitialization
    @Nullable
    EmbeddedSupervisor embeddedSupervisor(
            DatabaseVendor vendor,
            HoldfastProperties settings,
            BulkheadDataSource dataSource,
            @Value("${holdfast.compaction-threshold:128MB}") DataSize threshold)
            throws IOException, SQLException {
        if (threshold.toMegabytes() < 1) {
            throw new InvalidConfigurationException(
                    "HOLDFAST_COMPACTION_THRESHOLD is below 1MB.", "Set a size such as 128MB.");
        }
        return vendor.isEmbedded()
                ? new EmbeddedSupervisor(
                        DataDirectory.resolveOrCreate(settings), dataSource.getPools(), threshold.toBytes())
                : null;
    }
}
