package dev.holdfast.ledger;

/** One product at one location. */
public record StockKey(long productId, String location) implements Comparable<StockKey> {
    @Override
    public int compareTo(StockKey other) {
        int byProduct = Long.compare(productId, other.productId);
        return byProduct != 0 ? byProduct : location.compareTo(other.location);
    }
}
