package dev.holdfast.csv.importer;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One step of a {@link ChunkPipeline}, and what it may wait for in its predecessor. */
final class PipelineStep {
    private final CompletableFuture<?> predecessorHandoff;
    private final CompletableFuture<?> predecessorCompletion;
    private final CompletableFuture<?> completion = new CompletableFuture<>();
    private volatile CompletableFuture<?> handoff = new CompletableFuture<>();

    private PipelineStep(CompletableFuture<?> predecessorHandoff, CompletableFuture<?> predecessorCompletion) {
        this.predecessorHandoff = predecessorHandoff;
        this.predecessorCompletion = predecessorCompletion;
    }

    static PipelineStep createCompleted() {
        var step = new PipelineStep(CompletableFuture.completedFuture(null), CompletableFuture.completedFuture(null));
        step.completion.complete(null);
        return step;
    }

    PipelineStep createSuccessor() {
        return new PipelineStep(handoff, completion);
    }

    void run(Consumer<PipelineStep> action) {
        try {
            try {
                action.accept(this);
            } finally {
                awaitPredecessor();
            }
            completion.complete(null);
        } catch (Throwable failure) {
            completion.completeExceptionally(failure);
        }
    }

    /** Lets the successor start before this step has completed. */
    void handOff() {
        handoff.complete(null);
    }

    /** For a step that starts again. It has no effect on a successor that exists already. */
    void revokeHandoff() {
        handoff = new CompletableFuture<>();
    }

    /** Waits until the predecessor has handed off or completed. */
    void awaitHandoff() {
        join(CompletableFuture.anyOf(predecessorHandoff, predecessorCompletion));
    }

    /** Returns false if the predecessor has failed, or is still running after {@code timeout}. */
    boolean awaitPredecessor(Duration timeout) {
        return predecessorCompletion
                .handle((_, failure) -> failure == null)
                .completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    /** Throws what the predecessor threw. */
    void awaitPredecessor() {
        join(predecessorCompletion);
    }

    void awaitCompletion() {
        join(completion);
    }

    private static void join(CompletableFuture<?> future) {
        try {
            future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
