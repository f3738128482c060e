package dev.holdfast.platform.jdbc.pool;

import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;

/** Evicts a connection whose server no longer accepts writes. Hikari would keep it, because it still responds. */
final class UnwritableConnectionEviction implements SQLExceptionOverride {
    private static final int GALERA_NOT_READY = 1047;
    private static final int OPTION_PREVENTS_STATEMENT = 1290;
    private static final int READ_ONLY_MODE = 1836;

    @java.lang.Override
    public Override adjudicate(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case GALERA_NOT_READY, OPTION_PREVENTS_STATEMENT, READ_ONLY_MODE -> Override.MUST_EVICT;
            default -> Override.CONTINUE_EVICT;
        };
    }
}
