package dev.holdfast.product.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.product.ProductQueryService;
import dev.holdfast.product.ProductView;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/products", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Products")
class ProductController {
    record ProductAvailability(List<ProductQueryService.LocationAvailability> items) {}

    private final ProductQueryService productQueries;

    ProductController(ProductQueryService productQueries) {
        this.productQueries = productQueries;
    }

    @GetMapping
    CursorPage<ProductView> listProducts(
            @ParameterObject ProductQueryService.Filter filter, @ParameterObject CursorPageRequest paging) {
        return productQueries.listProducts(filter, true, null, paging);
    }

    @GetMapping("/{id}")
    ProductView getProduct(@PathVariable long id) {
        return productQueries.getVisibleProduct(id);
    }

    @GetMapping("/{id}/availability")
    ProductAvailability getProductAvailability(@PathVariable long id) {
        return new ProductAvailability(productQueries.listPickupAvailability(id));
    }
}
