package dev.holdfast.console;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.holdfast.catalog.PairListCodec;
import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.catalog.ProductService;
import dev.holdfast.catalog.category.CategoryService;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.StockView;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.product.ProductCreationService;
import dev.holdfast.product.ProductQueryService;
import dev.holdfast.product.ProductView;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The list of products, and the form that creates and edits one. */
@Controller
@RequestMapping("/console/products")
@OperationName("ProductPages")
class ProductPageController {
    private final ProductQueryService productQueries;
    private final StockQueryService levels;
    private final ProductService catalog;
    private final ProductCreationService productCreation;
    private final CategoryService categories;

    ProductPageController(
            ProductQueryService productQueries,
            StockQueryService levels,
            ProductService catalog,
            ProductCreationService productCreation,
            CategoryService categories) {
        this.productQueries = productQueries;
        this.levels = levels;
        this.catalog = catalog;
        this.productCreation = productCreation;
        this.categories = categories;
    }

    @GetMapping
    String list(
            FormParameters form,
            @RequestParam ProductView.@Nullable Status status,
            CursorPageRequest paging,
            Model model) {
        var filter = new ProductQueryService.Filter(
                null, null, form.getOptionalText("q"), form.getOptionalNumber("categoryId"), null);
        CursorPage<ProductView> page = form.isChecked("low")
                ? levels.listStock(null, null, true, paging)
                        .mapItems(lowStock -> productQueries.getProductsInOrder(
                                lowStock.stream().map(StockView::productId).toList()))
                : productQueries.listProducts(filter, false, status, paging);
        List<CategoryOption> options = CategoryOption.loadAll(categories);
        model.addAttribute("page", page)
                .addAttribute("filter", filter)
                .addAttribute("status", status)
                .addAttribute("low", form.isChecked("low"))
                .addAttribute("categories", options)
                .addAttribute("paths", options.stream().collect(toMap(CategoryOption::id, CategoryOption::path)));
        return "products";
    }

    @GetMapping({"/new", "/{id}/edit"})
    String form(
            @PathVariable(required = false) @Nullable Long id, @RequestParam @Nullable String groupCode, Model model) {
        ProductView product = id == null ? null : productQueries.getProduct(id);
        model.addAttribute("product", product)
                .addAttribute(
                        "groupCode",
                        product == null ? groupCode : product.details().groupCode())
                .addAttribute(
                        "options",
                        product == null
                                ? null
                                : PairListCodec.formatOptions(product.details().options()))
                .addAttribute(
                        "components",
                        product == null
                                ? null
                                : PairListCodec.formatComponents(
                                        product.details().components()))
                .addAttribute("categories", CategoryOption.loadAll(categories));
        return "product-form";
    }

    @PostMapping
    FormSuccessResponse create(FormParameters form) {
        long id = productCreation.createProduct(
                parseProductDetails(form),
                requireNonNullElse(form.getOptionalNumber("stock"), 0L),
                form.getIdempotencyKey(),
                form.getCaller());
        return new FormSuccessResponse("The product is created.", "/products/" + id);
    }

    @PostMapping("/{id}")
    FormSuccessResponse edit(@PathVariable long id, FormParameters form) {
        catalog.editProduct(id, current -> {
            current.requireMatchingVersion(version -> version == form.getNumber("version"));
            return parseProductDetails(form);
        });
        return new FormSuccessResponse("Your changes are saved.", "/products/" + id);
    }

    @PostMapping("/{id}/discontinue")
    FormSuccessResponse discontinue(@PathVariable long id, FormParameters form) {
        catalog.discontinueProduct(id, version -> version == form.getNumber("version"));
        return new FormSuccessResponse("The product is discontinued. Its open orders can still finish.");
    }

    @PostMapping("/{id}/relist")
    FormSuccessResponse relist(@PathVariable long id, FormParameters form) {
        catalog.relistProduct(id, version -> version == form.getNumber("version"));
        return new FormSuccessResponse("The product is listed again.");
    }

    private static ProductDetails parseProductDetails(FormParameters form) {
        return new ProductDetails(
                form.getText("sku"),
                form.getText("name"),
                form.getMoney("price"),
                form.getOptionalMultilineText("description"),
                form.getOptionalText("imageUrl"),
                form.getOptionalNumber("categoryId"),
                form.getOptionalNumber("lowStockAt"),
                form.getOptionalTime("saleStartsAt"),
                form.getOptionalNumber("limitPerCustomer"),
                form.getOptionalText("limitGroup"),
                form.getOptionalText("barcode"),
                form.getOptionalText("groupCode"),
                PairListCodec.parseOptions(form.getOptionalText("options")),
                form.isChecked("draft"),
                form.isChecked("trackInventory"),
                form.isChecked("requiresShipping"),
                PairListCodec.parseComponents(form.getOptionalText("components")),
                requireNonNullElse(form.getOptionalNumber("backorderLimit"), 0L));
    }
}
