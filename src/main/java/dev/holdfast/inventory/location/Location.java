package dev.holdfast.inventory.location;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.openapi.Defaulted;
import dev.holdfast.platform.openapi.EventData;

/**
 * A warehouse or store. The lowest priority ships first. An inactive one sells nothing new.
 *
 * @param pickup whether anyone may see its stock; false if null
 * @param autoAllocate whether an order that names no location may take from it; true if null
 */
@EventData("location.changed")
public record Location(
        String code,
        String name,
        long priority,
        Boolean active,
        @Defaulted Boolean pickup,
        @Defaulted Boolean autoAllocate) {
    public Location {
        code = RequestValidation.requireCode("code", code, RequestLimits.MAX_LOCATION_CHARS);
        RequestValidation.requireText("name", name, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireRange("priority", priority, Integer.MIN_VALUE, Integer.MAX_VALUE);
        RequestValidation.requirePresent("active", active);
        pickup = requireNonNullElse(pickup, false);
        autoAllocate = requireNonNullElse(autoAllocate, true);
    }
}
