package dev.holdfast.apikey;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.platform.security.key.ApiKey;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/api-keys", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Access")
class ApiKeyController {
    private final ApiKeyService keys;

    ApiKeyController(ApiKeyService keys) {
        this.keys = keys;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    CreatedApiKey createApiKey(@RequestBody CreateApiKeyRequest request) {
        return keys.createKey(request);
    }

    @GetMapping
    CursorPage<ApiKey> listApiKeys(@ParameterObject CursorPageRequest paging) {
        return keys.listKeys(paging);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revokeApiKey(@PathVariable UUID id) {
        keys.revokeKey(id);
    }
}
