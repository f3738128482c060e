package dev.holdfast.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.audit.ResourceType;
import dev.holdfast.catalog.group.ProductGroup;
import dev.holdfast.catalog.group.ProductGroupService;
import dev.holdfast.console.access.AuditHistoryLoader;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.product.ProductGroupQueryService;
import dev.holdfast.product.ProductGroupView;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.util.UriUtils;

@Controller
@RequestMapping("/console/groups")
@OperationName("GroupPages")
class GroupPageController {
    private final ProductGroupQueryService queries;
    private final ProductGroupService groups;
    private final AuditHistoryLoader history;

    GroupPageController(ProductGroupQueryService queries, ProductGroupService groups, AuditHistoryLoader history) {
        this.history = history;
        this.queries = queries;
        this.groups = groups;
    }

    @GetMapping
    String listGroups(FormParameters form, CursorPageRequest paging, Model model) {
        var filter = new ProductGroupQueryService.Filter(form.getOptionalText("q"), null, null);
        model.addAttribute("filter", filter).addAttribute("page", queries.listGroups(filter, false, paging));
        return "groups";
    }

    @GetMapping("/{code}")
    String showGroup(@PathVariable String code, Model model) {
        ProductGroupView group = queries.getGroup(code, false);
        model.addAttribute("group", group)
                .addAttribute("stored", new ProductGroup(group.code(), group.name()))
                .addAttribute("grid", VariantGrid.of(group.variants()));
        history.addHistory(model, ResourceType.PRODUCT_GROUP, group.code());
        return "group";
    }

    @PostMapping
    FormSuccessResponse createGroup(FormParameters form) {
        ProductGroup group = groups.createGroup(
                new ProductGroup(form.getText("code"), form.getText("name")), form.getIdempotencyKey());
        return new FormSuccessResponse("The group is created.", "/groups/" + UriUtils.encode(group.code(), UTF_8));
    }

    @PostMapping("/{code}")
    FormSuccessResponse renameGroup(@PathVariable String code, FormParameters form) {
        groups.renameGroup(code, form.getText("name"));
        return new FormSuccessResponse("The group is renamed.");
    }

    @PostMapping("/{code}/delete")
    FormSuccessResponse deleteGroup(@PathVariable String code) {
        groups.deleteGroup(code);
        return new FormSuccessResponse("The group is deleted.", "/groups");
    }
}
