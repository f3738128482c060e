package dev.holdfast.console.web;

import org.jspecify.annotations.Nullable;

/**
 * The response to a successful form submission. A failed one gets the API's problem response, shown by the field.
 *
 * @param next the page to go to, below {@code /console}; null to load the same one again
 */
public record FormSuccessResponse(String notice, @Nullable String next) {
    public FormSuccessResponse(String notice) {
        this(notice, null);
    }

    /** Leaves out the notice, which may hold a webhook's secret. */
    @Override
    public String toString() {
        return "Done";
    }
}
