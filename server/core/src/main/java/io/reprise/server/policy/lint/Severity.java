package io.reprise.server.policy.lint;

/** How much a finding matters, the most first. None stops a save. */
public enum Severity {
    /** It can add load, repeat a write, or fail to do what it says. */
    WARNING,
    /** Telemetry suggests a better setting. */
    ADVICE,
    /** Worth knowing, and often meant. */
    NOTE
}
