package dev.holdfast.platform.security;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.RequestValidation;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;

/**
 * Who sent a request. Controllers get it as {@code @AuthenticationPrincipal Caller caller}.
 *
 * @param id never reused, unlike the name of a revoked key
 * @param actor how the ledger and the audit log name them
 * @param customerId the one customer that a shopper is; null for the shop's own keys, which act for any
 */
public record Caller(String id, String actor, @Nullable String customerId, List<GrantedAuthority> authorities) {
    /** The actor of what Holdfast does by itself. */
    public static final String SYSTEM_ACTOR = "system";

    /** The instance itself, when it warms up. Its orders are rolled back. */
    public static final Caller WARM_UP = ofKey("system:warm-up", "system:warm-up", Set.of(Scope.STOREFRONT));

    static final GrantedAuthority SHOPPER = new SimpleGrantedAuthority("SHOPPER");

    public static Caller ofShopper(String customerId) {
        String actor = "shopper:" + customerId;
        return new Caller(actor, actor, customerId, List.of(SHOPPER));
    }

    /** Has {@code scopes}, and those that they include. */
    public static Caller ofKey(String id, String actor, Collection<Scope> scopes) {
        return new Caller(
                id,
                actor,
                null,
                AuthorityUtils.createAuthorityList(Stream.of(Scope.values())
                        .filter(scope -> scopes.stream().anyMatch(granted -> granted.includes(scope)))
                        .map(Scope::getAuthority)
                        .toList()));
    }

    /** On a public path, asking is what makes the token be checked. */
    public static Optional<Caller> findCurrent() {
        Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
        return authentication != null && authentication.getPrincipal() instanceof Caller caller
                ? Optional.of(caller)
                : Optional.empty();
    }

    public SecurityContext toSecurityContext() {
        return new SecurityContextImpl(UsernamePasswordAuthenticationToken.authenticated(this, null, authorities));
    }

    public boolean hasScope(Scope scope) {
        return authorities.contains(new SimpleGrantedAuthority(scope.getAuthority()));
    }

    /** For a rule that depends on the content of a request. {@code action} starts the message. */
    public void requireScope(Scope scope, String action) {
        if (!hasScope(scope)) {
            throw ErrorCode.FORBIDDEN.createException(action + " needs the scope " + scope.getLabel() + ".");
        }
    }

    /** Whether their changes go into the audit log. */
    public boolean isStaff() {
        return hasScope(Scope.READ);
    }

    public boolean isShopper() {
        return customerId != null;
    }

    public boolean canActFor(String customer) {
        return !isShopper() || customer.equals(customerId);
    }

    /** The customer that a request is about. A shopper need not name one, and may name only themselves. */
    public String resolveCustomerId(@Nullable String requestedCustomerId) {
        String customer = requestedCustomerId == null ? customerId : requestedCustomerId;
        RequestValidation.requireText("customerId", customer, RequestLimits.MAX_CUSTOMER_ID_CHARS);
        if (!canActFor(requireNonNull(customer))) {
            throw ErrorCode.FORBIDDEN.createException("A shopper cannot act for another customer.");
        }
        return customer;
    }

    /** Rejects a shopper's request if it has a field that only the shop may set. */
    public void rejectIfSetByShopper(String field, @Nullable Object value) {
        if (value != null && isShopper()) {
            throw ErrorCode.FORBIDDEN.createException("Only the shop may set " + field + ".");
        }
    }
}
