package dev.holdfast.csv.importer;

import dev.holdfast.platform.Operation;
import java.util.function.Consumer;
import org.springframework.security.concurrent.DelegatingSecurityContextRunnable;

/**
 * Runs the steps of consecutive chunks in the background, two at a time, so that the parser, the planner and the database
 * all have work. Steps complete in order, and one that fails also fails those after it.
 */
final class ChunkPipeline implements AutoCloseable {
    private final Operation operation = Operation.getCurrent();
    private PipelineStep lastStep = PipelineStep.createCompleted();

    /** Waits until at most one step is running, and throws what an earlier one threw. */
    void submitStep(Consumer<PipelineStep> action) {
        try {
            lastStep.awaitPredecessor();
        } catch (RuntimeException _) {
            // Throws the same failure, once the running step has rolled back.
            close();
        }
        PipelineStep step = lastStep.createSuccessor();
        lastStep = step;
        // Not virtual: a step computes for milliseconds at a time, and would keep a carrier thread from orders.
        Thread.ofPlatform()
                .name("import")
                .daemon()
                .start(new DelegatingSecurityContextRunnable(
                        () -> operation.bind().run(() -> step.run(action))));
    }

    @Override
    public void close() {
        PipelineStep step = lastStep;
        lastStep = PipelineStep.createCompleted();
        step.awaitCompletion();
    }
}
