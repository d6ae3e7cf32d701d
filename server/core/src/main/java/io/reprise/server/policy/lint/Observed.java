package io.reprise.server.policy.lint;

import java.util.Set;

/** What is known of the running fleet. */
public final class Observed {
    public static final Observed NOTHING = new Observed();

    private Observed() {}

    Set<String> targetsOf(String caller) {
        return Set.of();
    }

    Set<String> callersOf(String target) {
        return Set.of();
    }
}
