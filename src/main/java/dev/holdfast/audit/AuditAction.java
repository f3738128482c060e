package dev.holdfast.audit;

public enum AuditAction {
    PRODUCT_CREATED(ResourceType.PRODUCT),
    PRODUCT_UPDATED(ResourceType.PRODUCT),
    STOCK_RECEIVED(ResourceType.PRODUCT),
    STOCK_ADJUSTED(ResourceType.PRODUCT),
    STOCK_COUNTED(ResourceType.PRODUCT),
    STOCK_TRANSFERRED(ResourceType.PRODUCT),
    STOCK_IMPORTED(ResourceType.PRODUCT),
    STOCK_REPAIRED(ResourceType.PRODUCT),
    SAFETY_STOCK_SET(ResourceType.PRODUCT),
    INCOMING_CREATED(ResourceType.PRODUCT),
    INCOMING_CLOSED(ResourceType.PRODUCT),
    GROUP_CREATED(ResourceType.PRODUCT_GROUP),
    GROUP_UPDATED(ResourceType.PRODUCT_GROUP),
    GROUP_DELETED(ResourceType.PRODUCT_GROUP),
    CATEGORY_CREATED(ResourceType.CATEGORY),
    CATEGORY_UPDATED(ResourceType.CATEGORY),
    CATEGORY_DELETED(ResourceType.CATEGORY),
    LOCATION_CREATED(ResourceType.LOCATION),
    LOCATION_UPDATED(ResourceType.LOCATION),
    PAYMENT_REPORTED(ResourceType.ORDER),
    HOLD_CHANGED(ResourceType.ORDER),
    ORDER_CANCELLED(ResourceType.ORDER),
    ORDER_UPDATED(ResourceType.ORDER),
    ORDER_REFUNDED(ResourceType.ORDER),
    UNITS_SHIPPED(ResourceType.ORDER),
    UNITS_REALLOCATED(ResourceType.ORDER),
    UNITS_EXCHANGED(ResourceType.ORDER),
    UNITS_REMOVED(ResourceType.ORDER),
    UNITS_RETURNED(ResourceType.ORDER),
    CUSTOMER_ERASED(ResourceType.ORDER),
    REFUND_CREATED(ResourceType.REFUND),
    REFUND_UPDATED(ResourceType.REFUND),
    WEBHOOK_CREATED(ResourceType.WEBHOOK),
    WEBHOOK_ENABLED(ResourceType.WEBHOOK),
    WEBHOOK_DELETED(ResourceType.WEBHOOK),
    SECRET_ROTATED(ResourceType.WEBHOOK),
    DELIVERY_RETRIED(ResourceType.WEBHOOK),
    API_KEY_CREATED(ResourceType.API_KEY),
    API_KEY_REVOKED(ResourceType.API_KEY);

    private final ResourceType resourceType;

    AuditAction(ResourceType resourceType) {
        this.resourceType = resourceType;
    }

    public ResourceType getResourceType() {
        return resourceType;
    }
}
