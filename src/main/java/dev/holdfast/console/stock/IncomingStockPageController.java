package dev.holdfast.console.stock;

import static java.util.Objects.requireNonNull;

import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.inventory.StockMovementRequest;
import dev.holdfast.inventory.StockMovementService;
import dev.holdfast.inventory.incoming.CreateIncomingStockRequest;
import dev.holdfast.inventory.incoming.IncomingStock;
import dev.holdfast.inventory.incoming.IncomingStockService;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/console/incoming")
@OperationName("IncomingStockPage")
class IncomingStockPageController {
    private final IncomingStockService incoming;
    private final StockMovementService movements;
    private final LocationService locations;

    IncomingStockPageController(
            IncomingStockService incoming, StockMovementService movements, LocationService locations) {
        this.incoming = incoming;
        this.movements = movements;
        this.locations = locations;
    }

    @GetMapping
    String listIncomingStock(
            @RequestParam(defaultValue = "OPEN") IncomingStock.Status status,
            @RequestParam @Nullable Long productId,
            CursorPageRequest paging,
            Model model) {
        model.addAttribute("open", status == IncomingStock.Status.OPEN)
                .addAttribute("locations", locations.listLocations())
                .addAttribute(
                        "page",
                        incoming.listIncomingStock(new IncomingStockService.Filter(productId, null, status), paging));
        return "incoming";
    }

    @PostMapping
    FormSuccessResponse createIncomingStock(FormParameters form) {
        Instant expectedAt = form.getOptionalTime("expectedAt");
        RequestValidation.requirePresent("expectedAt", expectedAt);
        var request = new CreateIncomingStockRequest(
                null,
                form.getText("sku"),
                form.getNumber("quantity"),
                form.getText("location"),
                requireNonNull(expectedAt),
                form.getOptionalText("reference"),
                form.getOptionalText("fromLocation"));
        incoming.createIncomingStock(request, form.getIdempotencyKey(), form.getActor());
        return new FormSuccessResponse("The incoming stock is recorded.");
    }

    @PostMapping("/{id}/receipts")
    FormSuccessResponse receiveStock(@PathVariable UUID id, FormParameters form) {
        IncomingStock expected = incoming.getIncomingStock(id);
        var receipt = new StockMovementRequest.Receipt(
                expected.productId(),
                null,
                form.getNumber("quantity"),
                null,
                expected.reference(),
                id,
                form.getOptionalMoney("unitCost"));
        movements.receiveStock(receipt, form.getIdempotencyKey(), form.getActor());
        return new FormSuccessResponse("The delivery is received.");
    }

    @PostMapping("/{id}/close")
    FormSuccessResponse closeIncomingStock(@PathVariable UUID id, FormParameters form) {
        incoming.closeIncomingStock(id, form.getText("note"));
        return new FormSuccessResponse("The incoming stock is closed.");
    }
}
