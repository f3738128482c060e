package dev.holdfast.inventory.web;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.inventory.location.Location;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/locations", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Locations")
class LocationController {
    record UpdateLocationRequest(
            @Nullable String code,
            String name,
            long priority,
            Boolean active,
            @Nullable Boolean pickup,
            @Nullable Boolean autoAllocate) {}

    private final LocationService locations;

    LocationController(LocationService locations) {
        this.locations = locations;
    }

    @GetMapping
    CursorPage<Location> listLocations(@ParameterObject CursorPageRequest paging) {
        List<Location> all = locations.listLocations();
        List<String> codes = all.stream().map(Location::code).toList();
        Integer last = paging.parseCursor(code -> {
            Assert.isTrue(codes.contains(code), "Not a location");
            return codes.indexOf(code);
        });
        return paging.toPage(all.subList(last == null ? 0 : last + 1, all.size()), Location::code);
    }

    @GetMapping("/{code}")
    Location getLocation(@PathVariable String code) {
        return locations.getLocation(code);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Location createLocation(
            @RequestBody Location location, @RequestHeader(IdempotencyKey.HEADER) @Nullable String key) {
        return locations.createLocation(location, key);
    }

    @PutMapping("/{code}")
    Location replaceLocation(@PathVariable String code, @RequestBody UpdateLocationRequest edit) {

        if (edit.code() != null && !TextNormalizer.foldCase(edit.code()).equals(TextNormalizer.foldCase(code))) {
            throw ApiException.invalid("code", "cannot be changed, because orders and the ledger carry it");
        }
        return locations.updateLocation(
                code,
                stored -> new Location(
                        stored.code(),
                        edit.name(),
                        edit.priority(),
                        edit.active(),
                        requireNonNullElse(edit.pickup(), stored.pickup()),
                        requireNonNullElse(edit.autoAllocate(), stored.autoAllocate())));
    }
}
