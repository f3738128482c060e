package dev.holdfast.console.access;

import dev.holdfast.apikey.ApiKeyService;
import dev.holdfast.apikey.CreateApiKeyRequest;
import dev.holdfast.apikey.CreatedApiKey;
import dev.holdfast.audit.ResourceType;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.security.Scope;
import dev.holdfast.platform.web.CursorPageRequest;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/console/keys")
class ApiKeyPageController {
    private final ApiKeyService keys;
    private final AuditHistoryLoader history;

    ApiKeyPageController(ApiKeyService keys, AuditHistoryLoader history) {
        this.history = history;
        this.keys = keys;
    }

    @GetMapping
    String listKeys(CursorPageRequest paging, Model model) {
        model.addAttribute("page", keys.listKeys(paging)).addAttribute("scopes", Scope.values());
        history.addHistory(model, ResourceType.API_KEY, null);
        return "keys";
    }

    @PostMapping
    FormSuccessResponse createKey(FormParameters form) {
        List<Scope> scopes =
                form.getValues("scopes").stream().map(Scope::fromLabel).toList();
        if (scopes.isEmpty()) {
            throw ApiException.invalid("scopes", "must have at least one ticked");
        }
        CreatedApiKey key = keys.createKey(
                new CreateApiKeyRequest(form.getText("name"), scopes, form.getOptionalTime("expiresAt")));
        return new FormSuccessResponse(
                "The key is created. Copy it now, because it is not shown again: " + key.secret());
    }

    @PostMapping("/{id}/revoke")
    FormSuccessResponse revokeKey(@PathVariable UUID id) {
        keys.revokeKey(id);
        return new FormSuccessResponse("The key is revoked.");
    }
}
