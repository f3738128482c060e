package dev.holdfast.upgrade;

import dev.holdfast.HoldfastApplication;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.TestApiKeys;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.TypeExcludeFilter;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.core.type.classreading.MetadataReaderFactory;

/** Starts the current code in the test JVM, outside the context cache, because its database is restored first. */
final class CurrentApplication {
    private CurrentApplication() {}

    static ConfigurableApplicationContext startContext(Map<String, String> databaseSettings, Clock clock) {
        var settings = new HashMap<>(databaseSettings);
        settings.putAll(TestApiKeys.SETTINGS);
        settings.put("server.address", PortAllocator.LOOPBACK);
        settings.put("server.port", "0");
        settings.put("holdfast.webhooks.allowed-networks", PortAllocator.LOOPBACK);
        settings.put("holdfast.ledger.retention", "30d");
        ApplicationContextInitializer<GenericApplicationContext> initializer = context -> {
            context.registerBean("fixtureClock", Clock.class, () -> clock, definition -> definition.setPrimary(true));
            context.getBeanFactory().registerSingleton("testClassFilter", new TestClassFilter());
        };
        return new SpringApplicationBuilder(HoldfastApplication.class)
                .initializers(initializer)
                .run(settings.entrySet().stream()
                        .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
                        .toArray(String[]::new));
    }

    /** Keeps the beans of other tests out of the component scan. */
    private static final class TestClassFilter extends TypeExcludeFilter {
        @Override
        public boolean match(MetadataReader reader, MetadataReaderFactory factory) throws IOException {
            return reader.getResource().getURL().getPath().contains("/test-classes/");
        }
    }
}
