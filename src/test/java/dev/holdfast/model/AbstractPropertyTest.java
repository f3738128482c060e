package dev.holdfast.model;

import dev.holdfast.support.AbstractMultiLocationTest;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.context.TestContextManager;

/** Gives jqwik, which runs no JUnit extensions, the service that the tests with several locations share. */
abstract class AbstractPropertyTest extends AbstractMultiLocationTest {
    @LocalServerPort
    private int port;

    @BeforeProperty
    void connectToSharedService() throws Exception {
        new TestContextManager(getClass()).prepareTestInstance(this);
        createClients(port);
        createEastLocation();
    }

    @AfterProperty
    void reconcileStock() {
        assertNoDrift();
    }

    @Provide
    Arbitrary<List<Scenario>> scenarios() {
        return Scenario.generateScenarios(5);
    }
}
