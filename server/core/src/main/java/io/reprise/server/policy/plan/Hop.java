package io.reprise.server.policy.plan;

/**
 * A route as the worst case counts it.
 *
 * @param retries the most that any of its operations makes
 * @param marked whether its retries carry a mark that the target honours, so that those below add and do not multiply
 * @param background whether it is work that nobody waits for, which starts a chain of its own
 */
public record Hop(String caller, String target, int retries, boolean marked, boolean background) {}
