package dev.holdfast.console.access;

import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.customer.CustomerErasure;
import dev.holdfast.customer.CustomerErasureService;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class CustomerPageController {
    private final CustomerErasureService erasures;

    CustomerPageController(CustomerErasureService erasures) {
        this.erasures = erasures;
    }

    /** The id is not trimmed, because ids that differ in a space belong to different customers. */
    @PostMapping("/console/customers/erase")
    FormSuccessResponse eraseCustomer(@RequestParam String customerId) {
        CustomerErasure erasure = erasures.eraseCustomer(customerId);
        return erasure.orderCount() == 0
                ? new FormSuccessResponse("No order has this customer id now.", "/orders")
                : new FormSuccessResponse(
                        "The customer is erased. Their orders remain, under a random id.",
                        "/orders?customerId=" + erasure.customerId());
    }
}
