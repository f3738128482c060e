package dev.holdfast.platform;

/** The maximum values that the API accepts. Within these, no sum or product of two values can overflow a {@code long}. */
public final class RequestLimits {
    public static final int MAX_LINES_PER_ORDER = 2_000;
    public static final int MAX_CHARGES_PER_ORDER = 100;
    public static final int MAX_PAYMENTS_PER_ORDER = 50;
    public static final int MAX_SHIPMENTS_PER_ORDER = 1_000;
    public static final int MAX_MANUAL_REFUNDS_PER_ORDER = 1_000;
    public static final int MAX_REPLACEMENT_LINES_PER_ORDER = 2_000;
    public static final int MAX_METADATA_ENTRIES = 50;
    public static final int MAX_METADATA_KEY_CHARS = 64;
    public static final int MAX_METADATA_VALUE_CHARS = 500;
    public static final int MAX_VARIANTS_PER_GROUP = 500;
    public static final int MAX_OPTIONS_PER_PRODUCT = 10;
    public static final int MAX_COMPONENTS_PER_BUNDLE = 20;
    public static final long MAX_UNITS_PER_COMPONENT = 1_000;
    public static final int MAX_OPTION_CHARS = 64;
    public static final int MAX_LOCATION_COUNT = 500;
    public static final long MAX_UNITS_PER_LINE = 1_000_000;
    public static final long MAX_UNITS_PER_LEVEL = 1_000_000_000_000L;
    public static final long MAX_PRICE = 1_000_000_000_000L;
    public static final long MAX_ORDER_TOTAL = 1_000_000_000_000_000L;
    public static final long MAX_HOLD_SECONDS = 1_209_600;

    public static final int MAX_LOCATION_CHARS = 64;
    public static final int MAX_SKU_CHARS = 128;
    public static final int MAX_CUSTOMER_ID_CHARS = 128;
    public static final int MAX_NAME_CHARS = 255;
    public static final int MAX_REFERENCE_CHARS = 255;
    public static final int MAX_NOTE_CHARS = 1_000;
    public static final int MAX_URL_CHARS = 2_000;
    public static final int MAX_DESCRIPTION_CHARS = 65_535;

    public static final int MAX_JSON_BYTES = 1 << 20;
    public static final int MAX_CSV_BYTES = 200 << 20;
    public static final int MAX_CSV_ROWS = 3_000_000;

    /** Each keeps about 100 kB of buffers. Too many for the heap cause GC thrashing. */
    public static final int MAX_CONCURRENT_REQUESTS = Runtime.getRuntime().maxMemory() < 900L << 20 ? 600 : 2_000;

    private RequestLimits() {}
}
