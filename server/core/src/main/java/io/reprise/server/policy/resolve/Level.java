package io.reprise.server.policy.resolve;

/** Where a value can be written, from the weakest place to the strongest. */
public enum Level {
    BUILT_IN,
    LAYER,
    TARGET,
    DEFAULTS,
    ROUTE,
    OPERATION
}
