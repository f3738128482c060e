package dev.holdfast.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Marks tests that the embedded database cannot run. Without {@link TestInfrastructure} they are skipped, and say so.
 */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(EnabledIfServersAvailable.Condition.class)
public @interface EnabledIfServersAvailable {
    final class Condition implements ExecutionCondition {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            if (TestInfrastructure.isAvailable()) {
                return ConditionEvaluationResult.enabled("A database server and Redis are available");
            }
            String reason = "It needs a database server and Redis. " + TestInfrastructure.INSTALL_HINT;
            // Maven counts skipped tests, but does not name them.
            System.err.printf(
                    "SKIPPED %s%s. %s%n",
                    context.getRequiredTestClass().getSimpleName(),
                    context.getTestMethod()
                            .map(method -> "." + method.getName())
                            .orElse(""),
                    reason);
            return ConditionEvaluationResult.disabled(reason);
        }
    }
}
