package dev.holdfast.console.order;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.order.BackorderRepository;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.product.ProductQueryService;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@OperationName("BackordersPage")
class BackorderPageController {
    private final BackorderRepository backorders;
    private final ProductQueryService products;

    BackorderPageController(BackorderRepository backorders, ProductQueryService products) {
        this.backorders = backorders;
        this.products = products;
    }

    @GetMapping("/console/backorders")
    String listBackorders(@RequestParam @Nullable Long productId, CursorPageRequest paging, Model model) {
        CursorPage<BackorderRepository.Backorder> page = backorders.findPage(productId, paging);
        model.addAttribute("page", page)
                .addAttribute(
                        "products",
                        products.getProductsById(page.items().stream()
                                .map(BackorderRepository.Backorder::productId)
                                .collect(toSet())));
        return "backorders";
    }
}
