package dev.holdfast.inventory.location;

import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.TransactionLock;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

@Component
class LocationRepository {
    private final JdbcTemplate db;

    LocationRepository(JdbcTemplate db) {
        this.db = db;
    }

    /** By priority. */
    List<Location> findAll() {
        return db.query(
                "select code, name, priority, active, pickup, auto_allocate from locations order by priority, code",
                (row, _) -> new Location(
                        row.getString(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getBoolean(4),
                        row.getBoolean(5),
                        row.getBoolean(6)));
    }

    /** Keeps other transactions from inserting a location until this one ends. */
    List<Location> lockAll() {
        TransactionLock.LOCATIONS.acquire(db);
        return findAll();
    }

    void insert(Location location) {
        db.update(
                "insert into locations values (?, ?, ?, ?, ?, ?, ?)",
                location.code(),
                JdbcSupport.toUtf8Bytes(TextNormalizer.foldCase(location.code())),
                location.name(),
                location.priority(),
                location.active(),
                location.pickup(),
                location.autoAllocate());
    }

    void update(Location location) {
        db.update(
                "update locations set name = ?, priority = ?, active = ?, pickup = ?, auto_allocate = ? where code = ?",
                location.name(),
                location.priority(),
                location.active(),
                location.pickup(),
                location.autoAllocate(),
                location.code());
    }
}
