package dev.holdfast.console;

import dev.holdfast.audit.ResourceType;
import dev.holdfast.catalog.category.CategoryRequest;
import dev.holdfast.catalog.category.CategoryService;
import dev.holdfast.console.access.AuditHistoryLoader;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.platform.OperationName;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/console/categories")
@OperationName("CategoriesPage")
class CategoryPageController {
    private final CategoryService categories;
    private final AuditHistoryLoader history;

    CategoryPageController(CategoryService categories, AuditHistoryLoader history) {
        this.history = history;
        this.categories = categories;
    }

    @GetMapping
    String show(@RequestParam @Nullable Long edit, Model model) {
        List<CategoryOption> options = CategoryOption.loadAll(categories);
        model.addAttribute("categories", options)
                .addAttribute(
                        "editing",
                        options.stream()
                                .filter(category -> Objects.equals(category.id(), edit))
                                .findAny()
                                .orElse(null));
        history.addHistory(model, ResourceType.CATEGORY, edit);
        return "categories";
    }

    @PostMapping
    FormSuccessResponse create(FormParameters form) {
        categories.createCategory(parseCategoryRequest(form), form.getIdempotencyKey());
        return new FormSuccessResponse("The category is created.");
    }

    @PostMapping("/{id}")
    FormSuccessResponse replace(@PathVariable long id, FormParameters form) {
        categories.replaceCategory(id, parseCategoryRequest(form));
        return new FormSuccessResponse("The category is saved.", "/categories");
    }

    @PostMapping("/{id}/delete")
    FormSuccessResponse delete(@PathVariable long id) {
        categories.deleteCategory(id);
        return new FormSuccessResponse("The category is deleted.", "/categories");
    }

    private static CategoryRequest parseCategoryRequest(FormParameters form) {
        return new CategoryRequest(form.getText("name"), form.getOptionalNumber("parentId"));
    }
}
