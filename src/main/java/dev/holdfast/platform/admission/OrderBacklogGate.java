package dev.holdfast.platform.admission;

import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;

/**
 * Closes while enough new orders are waiting for a permit. The rest of a sale's clients then wait in
 * {@link RequestExecutor}, without buffers: thousands of those in a small heap halve the throughput.
 */
@Component
final class OrderBacklogGate {
    private static final int MAX_WAITING_ORDERS = 64;

    /** Negative if more orders had passed the gate before it closed. */
    private static final class Vacancies extends Semaphore {
        Vacancies() {
            super(MAX_WAITING_ORDERS, true);
        }

        void decrement() {
            reducePermits(1);
        }
    }

    private final Vacancies vacancies = new Vacancies();

    /** An order stops waiting 1 s after its arrival at the latest, so this is bounded too. */
    void awaitOpen() {
        vacancies.acquireUninterruptibly();
        vacancies.release();
    }

    void addWaitingOrder() {
        vacancies.decrement();
    }

    void removeWaitingOrder() {
        vacancies.release();
    }
}
