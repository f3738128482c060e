package dev.holdfast.ledger.archive;

import dev.holdfast.ledger.LedgerTable;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.MaintenanceExecutor;
import dev.holdfast.platform.jdbc.MonthlyPartitionRepository;
import java.time.Clock;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Makes partitions ahead of time, and archives old months. A run finishes whatever an earlier one left undone. */
@Component
class LedgerMaintenanceJob {
    private static final Logger log = LoggerFactory.getLogger(LedgerMaintenanceJob.class);
    private static final int MONTHS_AHEAD = 3;

    private final MaintenanceExecutor maintenance;
    private final DatabaseVendor vendor;
    private final LedgerProperties settings;
    private final Clock clock;

    LedgerMaintenanceJob(
            MaintenanceExecutor maintenance, DatabaseVendor vendor, LedgerProperties settings, Clock clock) {
        this.maintenance = maintenance;
        this.vendor = vendor;
        this.settings = settings;
        this.clock = clock;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.HOURS)
    @OperationName("Upkeep.runScheduled")
    void runScheduled() {
        try {
            Instant now = maintenance.capAtServerTime(clock.instant());
            maintenance.runExclusively(session -> maintainLedger(session, now));
        } catch (DataAccessException e) {
            log.warn("The ledger's upkeep stopped, and goes on in an hour: {}", e.toString());
        }
    }

    void maintainLedger(MaintenanceExecutor.Session session, Instant now) {
        LedgerArchiveRepository archive = new LedgerArchiveRepository(session);
        var partitions = new MonthlyPartitionRepository(
                session.db(), LedgerTable.LIVE.tableName, LedgerTable.DETACHED.tableName);
        if (!vendor.isEmbedded()) {
            YearMonth thisMonth = YearMonth.from(now.atOffset(ZoneOffset.UTC));
            clearDetachedTable(archive, partitions);
            partitions.addMonths(thisMonth, thisMonth.plusMonths(MONTHS_AHEAD), maintenance.canLockTables());
            clearDetachedTable(archive, partitions);
        }
        settings.getFirstRetainedMonth(now).ifPresent(firstRetainedMonth -> {
            if (maintenance.canLockTables()) {
                partitions.listMonths().stream()
                        .filter(firstRetainedMonth::isAfter)
                        .forEach(month -> archiveMonth(month, archive, partitions));
            } else {
                archive.copyEntriesBefore(getStartInstant(firstRetainedMonth));
                archive.deleteCopiedEntriesBefore(getStartInstant(firstRetainedMonth));
            }
        });
    }

    private static void archiveMonth(
            YearMonth month, LedgerArchiveRepository archive, MonthlyPartitionRepository partitions) {
        archive.copyEntriesBefore(getStartInstant(month.plusMonths(1)));
        partitions.detachMonth(month);
        clearDetachedTable(archive, partitions);
        log.info("The ledger's entries of {} are archived", month);
    }

    /** Nothing writes to a detached partition, so no entry can arrive between the check and the discard. */
    private static void clearDetachedTable(LedgerArchiveRepository archive, MonthlyPartitionRepository partitions) {
        archive.restoreUncopiedEntries();
        partitions.discardDetachedRows();
    }

    private static Instant getStartInstant(YearMonth month) {
        return month.atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC);
    }
}
