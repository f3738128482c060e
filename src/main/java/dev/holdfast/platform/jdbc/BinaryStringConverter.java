package dev.holdfast.platform.jdbc;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import org.jspecify.annotations.Nullable;

/** Stores text as bytes, so that it matches exactly on every database, trailing spaces included. */
@Converter
public class BinaryStringConverter implements AttributeConverter<String, byte[]> {
    @Override
    public byte @Nullable [] convertToDatabaseColumn(@Nullable String text) {
        return JdbcSupport.toUtf8Bytes(text);
    }

    @Override
    public @Nullable String convertToEntityAttribute(byte @Nullable [] bytes) {
        return bytes == null ? null : JdbcSupport.fromUtf8Bytes(bytes);
    }
}
