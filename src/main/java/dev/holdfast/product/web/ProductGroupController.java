package dev.holdfast.product.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.catalog.group.ProductGroup;
import dev.holdfast.catalog.group.ProductGroupService;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.product.ProductGroupQueryService;
import dev.holdfast.product.ProductGroupView;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Product groups")
class ProductGroupController {
    record UpdateProductGroupRequest(@Nullable String code, String name) {}

    private final ProductGroupQueryService queries;
    private final ProductGroupService groups;

    ProductGroupController(ProductGroupQueryService queries, ProductGroupService groups) {
        this.queries = queries;
        this.groups = groups;
    }

    @GetMapping("/product-groups")
    CursorPage<ProductGroupView> listProductGroups(
            @ParameterObject ProductGroupQueryService.Filter filter, @ParameterObject CursorPageRequest paging) {
        return queries.listGroups(filter, true, paging);
    }

    @GetMapping("/product-groups/{code}")
    ProductGroupView getProductGroup(@PathVariable String code) {
        return queries.getGroup(code, true);
    }

    @GetMapping("/admin/product-groups")
    CursorPage<ProductGroupView> listAllProductGroups(
            @ParameterObject ProductGroupQueryService.Filter filter, @ParameterObject CursorPageRequest paging) {
        return queries.listGroups(filter, false, paging);
    }

    @GetMapping("/admin/product-groups/{code}")
    ProductGroupView getProductGroupToEdit(@PathVariable String code) {
        return queries.getGroup(code, false);
    }

    @PostMapping("/admin/product-groups")
    @ResponseStatus(HttpStatus.CREATED)
    ProductGroup createProductGroup(
            @RequestBody ProductGroup group, @RequestHeader(IdempotencyKey.HEADER) @Nullable String key) {
        return groups.createGroup(group, key);
    }

    @PutMapping("/admin/product-groups/{code}")
    ProductGroup replaceProductGroup(@PathVariable String code, @RequestBody UpdateProductGroupRequest request) {
        String storedCode = queries.getGroup(code, false).code();
        if (request.code() != null
                && !TextNormalizer.foldCase(request.code()).equals(TextNormalizer.foldCase(storedCode))) {
            throw ApiException.invalid("code", "cannot be changed");
        }
        return groups.renameGroup(code, request.name());
    }

    @DeleteMapping("/admin/product-groups/{code}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteProductGroup(@PathVariable String code) {
        groups.deleteGroup(code);
    }
}
