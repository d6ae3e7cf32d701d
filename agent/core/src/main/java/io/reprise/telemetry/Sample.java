package io.reprise.telemetry;

/**
 * What one agent saw on one route since its previous report.
 *
 * @param operation empty for calls that name none
 */
public record Sample(String target, String operation, Counts counts) {
    /** Stands in for the targets or operations past a limit on how many are told apart. */
    public static final String OVERFLOW = "(overflow)";

    /**
     * In place of a target, for the requests that the service itself received. They are counted as {@link Counter#CALLS},
     * and those that were a proxy's retry also as {@link Counter#RETRIES}.
     */
    public static final String INBOUND = "";
}
