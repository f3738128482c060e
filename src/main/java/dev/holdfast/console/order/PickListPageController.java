package dev.holdfast.console.order;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.console.web.FormParameters;
import dev.holdfast.inventory.location.Location;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
@OperationName("PickListPage")
class PickListPageController {
    private static final long ORDERS_PER_PAGE = 200;

    record OrderUnits(OrderView order, List<ProductUnits> units) {}

    private final OrderQueryService orders;
    private final LocationService locations;

    PickListPageController(OrderQueryService orders, LocationService locations) {
        this.orders = orders;
        this.locations = locations;
    }

    @GetMapping("/console/orders/pick-list")
    String showPickList(FormParameters form, Model model) {
        Location location =
                locations.getLocation(requireNonNullElse(form.getOptionalText("location"), LocationService.MAIN));
        CursorPage<OrderView> page = orders.listOrders(
                OrderQueryService.Filter.ofPickList(location.code()),
                new CursorPageRequest(ORDERS_PER_PAGE, form.getOptionalText("cursor")));
        model.addAttribute("location", location)
                .addAttribute("locations", locations.listLocations())
                .addAttribute("page", page)
                .addAttribute("totals", ProductUnits.sumStockToPick(location.code(), page.items()))
                .addAttribute(
                        "orders",
                        page.items().stream()
                                .map(order -> new OrderUnits(
                                        order, ProductUnits.sumUnshippedAt(location.code(), List.of(order))))
                                .toList());
        return "pick-list";
    }
}
