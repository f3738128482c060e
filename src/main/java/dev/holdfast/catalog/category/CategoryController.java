package dev.holdfast.catalog.category;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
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
@Tag(name = "Categories")
class CategoryController {
    private final CategoryService categories;

    CategoryController(CategoryService categories) {
        this.categories = categories;
    }

    @GetMapping("/categories")
    CursorPage<CategoryView> listCategories(@ParameterObject CursorPageRequest paging) {
        return categories.getTree().getPage(paging);
    }

    @PostMapping("/admin/categories")
    @ResponseStatus(HttpStatus.CREATED)
    CategoryView createCategory(
            @RequestBody CategoryRequest details, @RequestHeader(IdempotencyKey.HEADER) @Nullable String key) {
        return categories.createCategory(details, key);
    }

    @PutMapping("/admin/categories/{id}")
    CategoryView replaceCategory(@PathVariable long id, @RequestBody CategoryRequest details) {
        return categories.replaceCategory(id, details);
    }

    @DeleteMapping("/admin/categories/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteCategory(@PathVariable long id) {
        categories.deleteCategory(id);
    }
}
