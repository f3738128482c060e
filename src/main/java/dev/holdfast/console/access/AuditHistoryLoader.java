package dev.holdfast.console.access;

import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.ResourceType;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.ui.Model;

/** Loads the latest changes of one resource, for the fragment {@code audit :: history} on its page. */
@Component
public class AuditHistoryLoader {
    private static final CursorPageRequest LATEST = new CursorPageRequest(10L, null);

    public record History(AuditLog.Filter filter, CursorPage<AuditRow> page) {}

    private final AuditLog audit;

    AuditHistoryLoader(AuditLog audit) {
        this.audit = audit;
    }

    /** Without a {@code resourceId}, those of the whole type. Adds nothing unless the viewer is an admin. */
    public void addHistory(Model model, ResourceType type, @Nullable Object resourceId) {
        if (Caller.findCurrent().filter(viewer -> viewer.hasScope(Scope.ADMIN)).isPresent()) {
            var filter = new AuditLog.Filter(type.getLabel(), Objects.toString(resourceId, null), null, null, null);
            model.addAttribute(
                    "history",
                    new History(filter, audit.listEntries(filter, LATEST).mapItems(AuditRow::ofAll)));
        }
    }
}
