package dev.holdfast.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIf;

/** Marks tests that run Redis as child processes, because its nodes announce addresses that a container would hide. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@EnabledIf(
        value = "dev.holdfast.support.RedisServer#isInstalled",
        disabledReason = "It needs the redis-server program, version 7 or later, on the PATH")
public @interface NeedsLocalRedis {}
