package dev.holdfast.csv;

/** The system that wrote a file. Each has a preset of the column mapping. */
public enum ImportFormat {
    HOLDFAST,
    SHOPIFY,
    WOOCOMMERCE,
    MAGENTO;

    /** A vendor's file was not written for Holdfast, so an invalid row is skipped and does not reject it. */
    public boolean isVendorFormat() {
        return this != HOLDFAST;
    }
}
