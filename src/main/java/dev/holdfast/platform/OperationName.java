package dev.holdfast.platform;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The {@code operation} in metrics and SQL comments, which users' dashboards depend on. On a scheduled method it is the
 * whole name. On a controller it is the part before the handler method's name, by default the class's simple name.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface OperationName {
    String value();
}
