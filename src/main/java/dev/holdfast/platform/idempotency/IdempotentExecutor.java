package dev.holdfast.platform.idempotency;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.error.ApiException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs a creation in one transaction with its idempotency record, so that a retry gets the first response. */
@Component
public class IdempotentExecutor {
    private final IdempotencyRecordRepository records;
    private final TransactionTemplate transaction;

    IdempotentExecutor(IdempotencyRecordRepository records, TransactionTemplate transaction) {
        this.records = records;
        this.transaction = transaction;
    }

    /** Without a {@code header}, every call runs {@code creation}. */
    public <R> R executeOnce(
            @Nullable String header, String action, Object request, Class<R> responseType, Supplier<R> creation) {
        if (header == null) {
            return requireNonNull(transaction.execute(_ -> creation.get()));
        }
        var key = IdempotencyKey.ofAdmin(header, action, request);
        return records.findResponse(key, responseType).orElseGet(() -> createAndSave(key, responseType, creation));
    }

    private <R> R createAndSave(IdempotencyKey key, Class<R> responseType, Supplier<R> creation) {
        try {
            return requireNonNull(transaction.execute(_ -> {
                R response = creation.get();
                records.saveResponse(key, response);
                return response;
            }));
        } catch (ApiException | DataIntegrityViolationException | ConcurrencyFailureException failure) {
            // A concurrent duplicate has taken the key, or a unique value of the request.
            return records.findResponse(key, responseType).orElseThrow(() -> failure);
        }
    }
}
