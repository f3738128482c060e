package dev.holdfast.inventory.location;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.event.OutboxRepository;
import dev.holdfast.platform.ExpectedVersion;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.idempotency.IdempotentExecutor;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Manages locations. They are never cached, since an inactive one must stop selling at once. */
@Service
public class LocationService {
    public static final String MAIN = "main";

    private final LocationRepository locations;
    private final OutboxRepository outbox;
    private final AuditLog audit;
    private final IdempotentExecutor idempotency;

    LocationService(
            LocationRepository locations, OutboxRepository outbox, AuditLog audit, IdempotentExecutor idempotency) {
        this.idempotency = idempotency;
        this.audit = audit;
        this.locations = locations;
        this.outbox = outbox;
    }

    /** By priority, lowest first. */
    public List<Location> listLocations() {
        return locations.findAll();
    }

    public Location getLocation(String code) {
        return findByCode(listLocations(), code).orElseThrow(() -> ApiException.notFound("location", code));
    }

    public Location createLocation(Location location, @Nullable String idempotencyKey) {
        return idempotency.executeOnce(
                idempotencyKey, "location", location, Location.class, () -> insertLocation(location));
    }

    private Location insertLocation(Location location) {
        if (locations.lockAll().size() >= RequestLimits.MAX_LOCATION_COUNT) {
            throw ApiException.invalid(
                    "code",
                    "would be one more than the " + RequestLimits.MAX_LOCATION_COUNT
                            + " locations that a shop can have");
        }
        try {
            locations.insert(location);
        } catch (DuplicateKeyException e) {
            throw ErrorCode.LOCATION_TAKEN.createException(
                    "There already is a location " + location.code() + ". Choose another code.");
        }
        audit.recordChange(new AuditedChange(AuditAction.LOCATION_CREATED, location.code(), null, location));
        return publishChange(location);
    }

    /** Applies {@code edit} under a lock. It must keep the code, because orders and the ledger carry it. */
    @Transactional
    public Location updateLocation(String code, UnaryOperator<Location> edit) {
        Location before =
                findByCode(locations.lockAll(), code).orElseThrow(() -> ApiException.notFound("location", code));
        ExpectedVersion.getCurrent().requireMatch(before, "The location was edited");
        Location location = edit.apply(before);
        locations.update(location);
        audit.recordChange(new AuditedChange(AuditAction.LOCATION_UPDATED, location.code(), before, location));
        return publishChange(location);
    }

    /** One event covers all its products. An exact event for each would have to lock all their stock. */
    private Location publishChange(Location location) {
        outbox.publishEvents(List.of(new Event(EventType.LOCATION_CHANGED, location.code(), location)));
        return location;
    }

    /** The stored spelling of the location that a list is filtered by. */
    public @Nullable String resolveCode(@Nullable String code) {
        return code == null ? null : selectLocation(listLocations(), code).code();
    }

    /** {@code code} may be null while there is only one location. */
    public static Location selectLocation(List<Location> all, @Nullable String code) {
        if (code == null) {
            if (all.size() > 1) {
                throw ApiException.invalid("location", "is required, because there is more than one");
            }
            return all.get(0);
        }
        return findByCode(all, code)
                .orElseThrow(() -> ErrorCode.UNKNOWN_LOCATION.createException("There is no location " + code + "."));
    }

    private static Optional<Location> findByCode(List<Location> all, String code) {
        String key = TextNormalizer.foldCase(code);
        return all.stream()
                .filter(location -> TextNormalizer.foldCase(location.code()).equals(key))
                .findAny();
    }
}
