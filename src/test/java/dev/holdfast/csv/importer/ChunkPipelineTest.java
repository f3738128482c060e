package dev.holdfast.csv.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ChunkPipelineTest {
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> secondStepStarted = new CompletableFuture<>();

    @Test
    void aStepStartsAtTheHandoffAndTheThirdOnlyAfterTheFirst() {
        try (var pipeline = new ChunkPipeline()) {
            pipeline.submitStep(step -> {
                events.add("first hands off");
                step.handOff();
                secondStepStarted.join();
                events.add("first ends");
            });
            pipeline.submitStep(step -> {
                step.awaitHandoff();
                events.add("second starts");
                step.handOff();
                secondStepStarted.complete(null);
            });
            pipeline.submitStep(_ -> events.add("third starts"));
        }

        assertThat(events).containsExactly("first hands off", "second starts", "first ends", "third starts");
    }

    @Test
    void withoutAHandoffAStepWaitsForItsPredecessor() {
        try (var pipeline = new ChunkPipeline()) {
            pipeline.submitStep(_ -> {
                secondStepStarted.join();
                events.add("first ends");
            });
            pipeline.submitStep(step -> {
                events.add("first completed: " + step.awaitPredecessor(Duration.ofMillis(10)));
                secondStepStarted.complete(null);
                step.awaitHandoff();
                events.add("second starts");
            });
        }

        assertThat(events).containsExactly("first completed: false", "first ends", "second starts");
    }

    @Test
    void aFailureIsThrownOnceTheRunningStepHasEndedAndNoLaterStepRuns() {
        var failure = new IllegalStateException("first");

        assertThatThrownBy(() -> {
                    try (var pipeline = new ChunkPipeline()) {
                        pipeline.submitStep(_ -> {
                            secondStepStarted.join();
                            throw failure;
                        });
                        pipeline.submitStep(step -> {
                            secondStepStarted.complete(null);
                            events.add("first completed: " + step.awaitPredecessor(Duration.ofSeconds(20)));
                            throw new IllegalArgumentException("second");
                        });
                        pipeline.submitStep(_ -> events.add("third starts"));
                    }
                })
                .isSameAs(failure);
        assertThat(events).containsExactly("first completed: false");
    }
}
