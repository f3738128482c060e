package dev.holdfast.product.web;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.catalog.BundleComponent;
import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.catalog.ProductService;
import dev.holdfast.platform.error.JacksonExceptionTranslator;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.openapi.Defaulted;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.platform.web.JacksonConfiguration;
import dev.holdfast.product.ProductCreationService;
import dev.holdfast.product.ProductQueryService;
import dev.holdfast.product.ProductView;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ETag;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping(path = "/api/v1/admin/products", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Products")
class ProductAdminController {
    record CreateProductRequest(
            String sku,
            String name,
            long price,
            @Nullable String description,
            @Nullable String imageUrl,
            @Nullable Long categoryId,
            @Nullable Long lowStockAt,
            @Nullable Instant saleStartsAt,
            @Nullable Long limitPerCustomer,
            @Nullable String limitGroup,
            @Nullable String barcode,
            @Nullable String groupCode,
            @Defaulted Map<String, String> options,
            @Defaulted Boolean draft,
            @Defaulted Boolean trackInventory,
            @Defaulted Boolean requiresShipping,
            @Defaulted List<BundleComponent> components,
            @Defaulted Long backorderLimit,

            @JsonDeserialize(using = JacksonConfiguration.OptionalLongDeserializer.class) @Nullable
            Long stock) {

        ProductDetails details() {
            return new ProductDetails(
                    sku,
                    name,
                    price,
                    description,
                    imageUrl,
                    categoryId,
                    lowStockAt,
                    saleStartsAt,
                    limitPerCustomer,
                    limitGroup,
                    barcode,
                    groupCode,
                    options,
                    draft,
                    trackInventory,
                    requiresShipping,
                    components,
                    backorderLimit);
        }
    }

    private final ProductQueryService productQueries;
    private final ProductService catalog;
    private final ProductCreationService productCreation;
    private final JsonMapper json;

    ProductAdminController(
            ProductQueryService productQueries,
            ProductService catalog,
            ProductCreationService productCreation,
            JsonMapper json) {
        this.productQueries = productQueries;
        this.catalog = catalog;
        this.productCreation = productCreation;
        this.json = json;
    }

    @GetMapping
    CursorPage<ProductView> listAllProducts(
            @ParameterObject ProductQueryService.Filter filter,
            @RequestParam ProductView.@Nullable Status status,
            @ParameterObject CursorPageRequest paging) {
        return productQueries.listProducts(filter, false, status, paging);
    }

    @GetMapping("/{id}")
    ProductView getProductToEdit(@PathVariable long id, HttpServletResponse response) {
        return getProductWithEtag(id, response);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    ProductView createProduct(
            @RequestBody CreateProductRequest product,
            @RequestHeader(IdempotencyKey.HEADER) @Nullable String key,
            @AuthenticationPrincipal Caller caller,
            HttpServletResponse response) {
        return getProductWithEtag(
                productCreation.createProduct(product.details(), requireNonNullElse(product.stock(), 0L), key, caller),
                response);
    }

    @PatchMapping("/{id}")
    ProductView editProduct(
            @PathVariable long id,
            @RequestBody @Schema(implementation = ProductDetails.class) ObjectNode changes,
            @RequestHeader(HttpHeaders.IF_MATCH) @Nullable String ifMatch,
            HttpServletResponse response) {
        catalog.editProduct(id, current -> {
            current.requireMatchingVersion(parseIfMatch(ifMatch));
            return mergeChanges(current.details(), changes);
        });
        return getProductWithEtag(id, response);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void discontinueProduct(@PathVariable long id, @RequestHeader(HttpHeaders.IF_MATCH) @Nullable String ifMatch) {
        catalog.discontinueProduct(id, parseIfMatch(ifMatch));
    }

    @PostMapping("/{id}/relist")
    ProductView relistProduct(
            @PathVariable long id,
            @RequestHeader(HttpHeaders.IF_MATCH) @Nullable String ifMatch,
            HttpServletResponse response) {
        catalog.relistProduct(id, parseIfMatch(ifMatch));
        return getProductWithEtag(id, response);
    }

    /** An absent field is unchanged, and null clears it. The result is validated like a new product. */
    private ProductDetails mergeChanges(ProductDetails current, ObjectNode changes) {
        try {
            return json.treeToValue(json.<ObjectNode>valueToTree(current).setAll(changes), ProductDetails.class);
        } catch (JacksonException e) {
            throw JacksonExceptionTranslator.translate(e);
        }
    }

    /** The ETag covers only the details. It is set directly, since a 304 would let a cache serve stale stock. */
    private ProductView getProductWithEtag(long id, HttpServletResponse response) {
        ProductView product = productQueries.getProduct(id);
        response.setHeader(HttpHeaders.ETAG, createEtag(product.version()).formattedTag());
        return product;
    }

    /** {@code If-Match} uses the strong comparison, so a weak tag matches no version. */
    private static LongPredicate parseIfMatch(@Nullable String ifMatch) {
        return version -> ifMatch == null
                || ETag.parse(ifMatch).stream()
                        .anyMatch(tag -> tag.isWildcard() || tag.compare(createEtag(version), true));
    }

    private static ETag createEtag(long version) {
        return new ETag(String.valueOf(version), false);
    }
}
