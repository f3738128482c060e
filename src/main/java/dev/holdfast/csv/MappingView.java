package dev.holdfast.csv;

import java.util.List;

/** The titles of a file, and the one that each field is read from. An unmapped field has an empty title. */
public record MappingView(ImportFormat format, List<String> titles, List<MappedField> fields) {
    public record MappedField(String name, String title) {}
}
