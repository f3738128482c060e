package dev.holdfast.catalog.search;

import java.util.BitSet;

/**
 * A Bloom filter of the n-grams in the search text of a block of products. A block that lacks one bit of a word cannot
 * contain it. Unlike an inverted index it costs an import one row for a block, and unlike a word index it finds parts of words.
 */
final class SearchSignature {
    static final int PRODUCTS_PER_BLOCK = 64;
    static final int BYTE_COUNT = 2_048;

    private static final int BIT_INDEX_WIDTH = 14;
    private static final int MAX_GRAM_LENGTH = 3;

    private SearchSignature() {}

    /** Two bits for each pair and triple of characters in a word, and for each character outside ASCII. Stored, so it must not change. */
    static void addText(BitSet signature, String text) {
        for (int start = 0; start < text.length(); start++) {
            long gram = 0;
            for (int end = start;
                    end < Math.min(start + MAX_GRAM_LENGTH, text.length()) && text.charAt(end) > ' ';
                    end++) {
                gram = gram << Character.SIZE | text.charAt(end);
                if (gram > Byte.MAX_VALUE) {
                    long hash = gram * 0x9E3779B97F4A7C15L;
                    hash = (hash ^ hash >>> Integer.SIZE) * 0xBF58476D1CE4E5B9L;
                    signature.set((int) (hash >>> (Long.SIZE - BIT_INDEX_WIDTH)));
                    signature.set((int) (hash << BIT_INDEX_WIDTH >>> (Long.SIZE - BIT_INDEX_WIDTH)));
                }
            }
        }
    }
}
