package dev.holdfast.customer;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/customers", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Access")
class CustomerController {
    private final CustomerErasureService erasures;

    CustomerController(CustomerErasureService erasures) {
        this.erasures = erasures;
    }

    @PostMapping("/{customerId}/erase")
    CustomerErasure eraseCustomer(@PathVariable String customerId) {
        return erasures.eraseCustomer(customerId);
    }
}
