package io.reprise.bench.faults;

/**
 * How hard the scenarios go.
 *
 * @param kills of a server, on each database
 * @param agents that reconnect at once
 * @param minutes of the soak
 */
public record Scale(int kills, int agents, int minutes) {
    public static final Scale FULL = new Scale(50, 5_000, 20);
    public static final Scale SHORT = new Scale(1, 50, 1);
}
