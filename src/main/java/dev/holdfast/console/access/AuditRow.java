package dev.holdfast.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.audit.AuditEntry;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.console.web.ViewFormatter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/** An audit entry with its nested values flattened for a table. */
public record AuditRow(AuditEntry entry, List<FieldChange> changes) {
    private static final Set<String> CONSTANT_FIELDS = Set.of("status", "reason");
    private static final Set<String> MONEY_FIELDS = Set.of("price", "amount", "amountPaid", "refunded");

    /** {@code label} is the path of the field, as in "Shipping address › City". */
    public record FieldChange(
            String label, @Nullable Object before, @Nullable Object after, boolean isMoney) {}

    static List<AuditRow> ofAll(List<AuditEntry> entries) {
        return entries.stream()
                .map(entry -> new AuditRow(entry, listChanges("", entry.before(), entry.after())))
                .toList();
    }

    /** Null for the shop's own. */
    public @Nullable String getCurrency() {
        return entry.after() != null && entry.after().get(AuditLog.CURRENCY_FIELD) instanceof String code ? code : null;
    }

    /** The console's page for the resource, below {@code /console}. */
    public String getResourcePath() {
        String id = UriUtils.encode(entry.resourceId(), UTF_8);
        return switch (entry.resourceType()) {
            case PRODUCT -> "/products/" + id;
            case PRODUCT_GROUP -> "/groups/" + id;
            case CATEGORY -> "/categories?edit=" + id;
            case LOCATION -> "/locations?edit=" + id;
            case ORDER -> "/orders/" + id;
            case REFUND -> "/refunds";
            case WEBHOOK -> "/webhooks";
            case API_KEY -> "/keys";
        };
    }

    private static List<FieldChange> listChanges(String prefix, @Nullable Map<?, ?> before, @Nullable Map<?, ?> after) {
        Set<Object> names = new LinkedHashSet<>();
        Stream.of(before, after).filter(Objects::nonNull).forEach(values -> names.addAll(values.keySet()));
        if (prefix.isEmpty()) {
            names.remove(AuditLog.CURRENCY_FIELD);
        }
        List<FieldChange> changes = new ArrayList<>();
        for (Object name : names) {
            Object oldValue = before == null ? null : before.get(name);
            Object newValue = after == null ? null : after.get(name);
            String label = prefix + ViewFormatter.formatFieldName(name.toString());
            if (oldValue instanceof Map || newValue instanceof Map) {
                changes.addAll(listChanges(label + " › ", (Map<?, ?>) oldValue, (Map<?, ?>) newValue));
            } else {
                boolean isConstant = prefix.isEmpty() && CONSTANT_FIELDS.contains(name.toString());
                changes.add(new FieldChange(
                        label,
                        isConstant ? formatConstant(oldValue) : oldValue,
                        isConstant ? formatConstant(newValue) : newValue,
                        prefix.isEmpty() && MONEY_FIELDS.contains(name.toString())));
            }
        }
        return changes;
    }

    private static @Nullable String formatConstant(@Nullable Object value) {
        return value == null ? null : value.toString().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
