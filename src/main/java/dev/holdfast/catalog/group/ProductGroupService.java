package dev.holdfast.catalog.group;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.event.OutboxRepository;
import dev.holdfast.platform.ExpectedVersion;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.idempotency.IdempotentExecutor;
import dev.holdfast.platform.openapi.EventData;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Service
public class ProductGroupService {
    /** The {@code data} of {@code group.changed}. */
    @EventData("group.changed")
    record GroupChangedPayload(String code, String name, boolean deleted) {}

    private final ProductGroupRepository groups;
    private final OutboxRepository outbox;
    private final AuditLog audit;
    private final IdempotentExecutor idempotency;

    ProductGroupService(
            ProductGroupRepository groups, OutboxRepository outbox, AuditLog audit, IdempotentExecutor idempotency) {
        this.idempotency = idempotency;
        this.audit = audit;
        this.groups = groups;
        this.outbox = outbox;
    }

    public ProductGroup createGroup(ProductGroup group, @Nullable String idempotencyKey) {
        return idempotency.executeOnce(idempotencyKey, "group", group, ProductGroup.class, () -> insertGroup(group));
    }

    private ProductGroup insertGroup(ProductGroup group) {
        try {
            createGroups(List.of(group));
        } catch (DuplicateKeyException _) {
            throw ErrorCode.GROUP_TAKEN.createFieldException("code", group.code() + " belongs to another group");
        }
        return group;
    }

    /** Throws {@link DuplicateKeyException} if another group has one of the codes. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void createGroups(List<ProductGroup> newGroups) {
        groups.insertAll(newGroups);
        audit.recordChanges(newGroups.stream()
                .map(group -> new AuditedChange(AuditAction.GROUP_CREATED, group.code(), null, group))
                .toList());
        publishChanges(newGroups, false);
    }

    @Transactional
    public ProductGroup renameGroup(String code, String name) {
        ProductGroup before = lockGroup(code);
        var group = new ProductGroup(before.code(), name);
        groups.update(group);
        audit.recordChange(new AuditedChange(AuditAction.GROUP_UPDATED, group.code(), before, group));
        publishChanges(List.of(group), false);
        return group;
    }

    @Transactional
    public void deleteGroup(String code) {
        ProductGroup group = lockGroup(code);
        if (!groups.countVariants(List.of(group)).isEmpty()) {
            throw ErrorCode.GROUP_IN_USE.createException(
                    "The group " + group.code() + " has variants. Take them out of it first.");
        }
        groups.delete(group);
        audit.recordChange(new AuditedChange(AuditAction.GROUP_DELETED, group.code(), group, null));
        publishChanges(List.of(group), true);
    }

    private ProductGroup lockGroup(String code) {
        ProductGroup group = groups.findByCodes(List.of(code)).stream()
                .findAny()
                .orElseThrow(() -> ApiException.notFound("product group", code));
        ExpectedVersion.getCurrent().requireMatch(group, "The group was renamed");
        return group;
    }

    private void publishChanges(List<ProductGroup> changedGroups, boolean deleted) {
        outbox.publishEvents(changedGroups.stream()
                .map(group -> new Event(
                        EventType.GROUP_CHANGED,
                        group.code(),
                        new GroupChangedPayload(group.code(), group.name(), deleted)))
                .toList());
    }
}
