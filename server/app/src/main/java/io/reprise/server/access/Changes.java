package io.reprise.server.access;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What an endpoint for editors changes. Without this, it is closed to editors who are limited to named services. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Changes {
    Scope value();

    enum Scope {
        /** It names the services to {@link Caller} before it changes anything. */
        SERVICES,
        /** Something that belongs to no one service, so a limited editor is refused. */
        SHARED
    }
}
