package dev.holdfast.order;

/** {@code discount} and {@code tax} are for the whole line. */
public record LinePrice(long unitPrice, long discount, long tax) {
    /** An exchange moves no money. */
    public static final LinePrice ZERO = new LinePrice(0, 0, 0);

    public long calculateTotal(long quantity) {
        return unitPrice * quantity - discount + tax;
    }
}
