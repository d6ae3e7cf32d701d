package io.reprise.method;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes each invocation of a bean's method a call to a target, under that route's policy. The method must be safe to
 * repeat. On a class, it covers every public method that has no annotation of its own.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Retry {
    /** The service that the method calls. */
    String target();

    /** Names an operation of the target, which can have a policy of its own and is counted apart. */
    String operation() default "";

    /**
     * Names a method of the same class that answers a failed call. It returns what this method returns. It takes this
     * method's parameters or none of them, and then, if it likes, an exception or a {@code RetryEvent.Failed}. Among
     * overloads the closest exception type wins, and a failure that none accepts reaches the caller.
     */
    String fallback() default "";
}
