package dev.holdfast;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.modulith.core.ApplicationModules;

class ModulesTest {
    private static final ApplicationModules MODULES = ApplicationModules.of(HoldfastApplication.class);

    @Test
    void modulesHaveNoCyclesAndKeepOutOfEachOthersInternals() {
        MODULES.verify();
    }

    @Test
    void ordersReachProductsAndStockOnlyThroughTheirOwnPort() {
        var dependencies = MODULES.getModuleByName("order").orElseThrow().getDirectDependencies(MODULES);

        assertThat(dependencies
                        .uniqueModules()
                        .map(module -> module.getIdentifier().toString()))
                .doesNotContain("catalog", "inventory", "product");
    }
}
