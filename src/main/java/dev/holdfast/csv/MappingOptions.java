package dev.holdfast.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The caller's part of a column mapping.
 *
 * @param format null selects the preset by the header's titles
 * @param columns each is {@code field:title} and overrides the preset. An empty title leaves the field unmapped.
 */
public record MappingOptions(@Nullable ImportFormat format, List<String> columns) {}
