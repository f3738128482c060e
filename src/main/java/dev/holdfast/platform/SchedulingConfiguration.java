package dev.holdfast.platform;

import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.ScheduledAnnotationBeanPostProcessor;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/** Enables {@code @Scheduled}, and runs each job as the {@link Operation} that its {@link OperationName} states. */
@Configuration(proxyBeanMethods = false)
class SchedulingConfiguration {
    private static final Logger log = LoggerFactory.getLogger(SchedulingConfiguration.class);

    record NamedJob(String name, Runnable job) implements Runnable {
        @Override
        public void run() {
            try {
                new Operation(Workload.BACKGROUND, name).bind().run(job);
            } catch (RuntimeException e) {
                if (SqlErrorCategory.of(e) != SqlErrorCategory.UNAVAILABLE) {
                    throw e;
                }
                // Readiness reports the outage, so no job logs it again at each interval.
                log.debug("{} is skipped while the database is unavailable", name, e);
            }
        }
    }

    @Bean(TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME)
    static ScheduledAnnotationBeanPostProcessor scheduledAnnotationProcessor() {
        return new ScheduledAnnotationBeanPostProcessor() {
            @Override
            protected Runnable createRunnable(Object target, Method method, @Nullable String qualifier) {
                Runnable job = super.createRunnable(target, method, qualifier);
                OperationName name = method.getAnnotation(OperationName.class);
                return name == null ? job : new NamedJob(name.value(), job);
            }
        };
    }
}
