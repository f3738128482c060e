package dev.holdfast.audit;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/audit-log", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Access")
class AuditLogController {
    private final AuditLog audit;

    AuditLogController(AuditLog audit) {
        this.audit = audit;
    }

    @GetMapping
    CursorPage<AuditEntry> listAuditEntries(
            @ParameterObject AuditLog.Filter filter, @ParameterObject CursorPageRequest paging) {
        return audit.listEntries(filter, paging);
    }
}
