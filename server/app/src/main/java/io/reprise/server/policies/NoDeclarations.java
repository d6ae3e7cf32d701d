package io.reprise.server.policies;

import io.quarkus.arc.DefaultBean;
import io.reprise.server.policy.Declarations;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Lets policies work with no agents' endpoint beside them. */
final class NoDeclarations {
    private NoDeclarations() {}

    @Produces
    @Singleton
    @DefaultBean
    static Declarations none() {
        return Declarations.NONE;
    }
}
