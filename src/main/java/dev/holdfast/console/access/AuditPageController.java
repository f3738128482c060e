package dev.holdfast.console.access;

import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.ResourceType;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.platform.web.CursorPageRequest;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class AuditPageController {
    private final AuditLog audit;

    AuditPageController(AuditLog audit) {
        this.audit = audit;
    }

    @GetMapping("/console/audit")
    String listEntries(FormParameters form, CursorPageRequest paging, Model model) {
        var filter = new AuditLog.Filter(
                form.getOptionalText("resourceType"),
                form.getOptionalText("resourceId"),
                form.getOptionalText("actor"),
                form.getOptionalTime("from"),
                form.getOptionalTime("to"));
        model.addAttribute("filter", filter)
                .addAttribute("types", ResourceType.values())
                .addAttribute("page", audit.listEntries(filter, paging).mapItems(AuditRow::ofAll));
        return "audit";
    }
}
