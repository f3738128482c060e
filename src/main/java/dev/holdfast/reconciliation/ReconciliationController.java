package dev.holdfast.reconciliation;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/reconciliations", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Stock")
class ReconciliationController {
    record ReconciliationRequest(@Nullable Boolean repair) {}

    private final ReconciliationService reconciliation;

    ReconciliationController(ReconciliationService reconciliation) {
        this.reconciliation = reconciliation;
    }

    @PostMapping
    ReconciliationReport reconcile(@RequestBody(required = false) @Nullable ReconciliationRequest options) {
        return reconciliation.reconcileFully(options != null && Boolean.TRUE.equals(options.repair()));
    }
}
