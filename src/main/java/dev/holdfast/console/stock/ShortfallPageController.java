package dev.holdfast.console.stock;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.location.Location;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.order.report.OpenOrderRepository;
import dev.holdfast.platform.web.CursorPageRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class ShortfallPageController {
    private final StockQueryService levels;
    private final OpenOrderRepository openOrders;
    private final LocationService locations;

    ShortfallPageController(StockQueryService levels, OpenOrderRepository openOrders, LocationService locations) {
        this.levels = levels;
        this.openOrders = openOrders;
        this.locations = locations;
    }

    @GetMapping("/console/shortfalls")
    String listShortfalls(@RequestParam @Nullable String cursor, Model model) {
        model.addAttribute("total", levels.countShortfalls())
                .addAttribute(
                        "locations",
                        locations.listLocations().stream().collect(toMap(Location::code, location -> location)))
                .addAttribute(
                        "page",
                        levels.listShortProducts(new CursorPageRequest(20L, cursor))
                                .mapItems(products -> products.stream()
                                        .flatMap(stock -> Shortfall.listAll(stock, openOrders).stream())
                                        .toList()));
        return "shortfalls";
    }
}
