package dev.holdfast.console.stock;

import dev.holdfast.audit.ResourceType;
import dev.holdfast.console.access.AuditHistoryLoader;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.inventory.location.Location;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.platform.OperationName;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/console/locations")
@OperationName("LocationsPage")
class LocationPageController {
    private final LocationService locations;
    private final AuditHistoryLoader history;

    LocationPageController(LocationService locations, AuditHistoryLoader history) {
        this.history = history;
        this.locations = locations;
    }

    @GetMapping
    String show(@RequestParam @Nullable String edit, Model model) {
        model.addAttribute("locations", locations.listLocations())
                .addAttribute("editing", edit == null ? null : locations.getLocation(edit));
        history.addHistory(model, ResourceType.LOCATION, edit);
        return "locations";
    }

    @PostMapping
    FormSuccessResponse create(FormParameters form) {
        locations.createLocation(parseLocation(form.getText("code"), form), form.getIdempotencyKey());
        return new FormSuccessResponse("The location is created.");
    }

    @PostMapping("/edit")
    FormSuccessResponse update(FormParameters form) {
        locations.updateLocation(form.getText("code"), stored -> parseLocation(stored.code(), form));
        return new FormSuccessResponse("The location is saved.", "/locations");
    }

    private static Location parseLocation(String code, FormParameters form) {
        return new Location(
                code,
                form.getText("name"),
                form.getNumber("priority"),
                form.isChecked("active"),
                form.isChecked("pickup"),
                form.isChecked("autoAllocate"));
    }
}
