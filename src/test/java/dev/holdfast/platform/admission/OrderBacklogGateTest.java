package dev.holdfast.platform.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderBacklogGateTest {
    @Test
    void closesWhileTheBacklogIsFull() throws InterruptedException {
        var gate = new OrderBacklogGate();
        gate.awaitOpen();
        IntStream.range(0, 100).forEach(_ -> gate.addWaitingOrder());

        Thread request = Thread.startVirtualThread(gate::awaitOpen);
        await().until(() -> request.getState() == Thread.State.WAITING);
        IntStream.range(0, 100).forEach(_ -> gate.removeWaitingOrder());

        assertThat(request.join(Duration.ofSeconds(30))).isTrue();
    }
}
