package io.reprise.server.agents;

import com.google.common.annotations.VisibleForTesting;
import jakarta.inject.Singleton;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;

/** The memory for large messages that are on their way in. No one token can take all of it. */
@Singleton
class LargeMessages {
    private static final int IN_ALL = 4 * AgentMessages.LARGEST;
    private static final int PER_TOKEN = AgentMessages.LARGEST;

    private final Map<UUID, Integer> byToken = new HashMap<>();
    private final Map<UUID, Queue<Claim>> waiting = new LinkedHashMap<>();
    private int reserved;

    /**
     * Runs {@code granted} once there is room, after the token's earlier claims. It must not wait, and owes a release.
     * Returns what withdraws the claim, if it is still waiting.
     */
    synchronized Runnable reserve(UUID token, int bytes, Runnable granted) {
        Claim claim = new Claim(bytes, granted);
        Queue<Claim> claims = waiting.computeIfAbsent(token, first -> new ArrayDeque<>());
        claims.add(claim);
        grant();
        return () -> withdraw(claims, claim);
    }

    private synchronized void withdraw(Queue<Claim> claims, Claim claim) {
        claims.remove(claim);
        grant();
    }

    synchronized void release(UUID token, int bytes) {
        reserved -= bytes;
        byToken.merge(token, -bytes, Integer::sum);
        byToken.remove(token, 0);
        // To the back, or the tokens that asked first could keep all the room among themselves.
        Queue<Claim> own = waiting.remove(token);
        if (own != null) {
            waiting.put(token, own);
        }
        grant();
    }

    @VisibleForTesting
    synchronized boolean isAwaitedBy(UUID token) {
        return waiting.containsKey(token) && !waiting.get(token).isEmpty();
    }

    private void grant() {
        waiting.values().removeIf(Queue::isEmpty);
        for (Map.Entry<UUID, Queue<Claim>> each : waiting.entrySet()) {
            Queue<Claim> claims = each.getValue();
            while (!claims.isEmpty()
                    && byToken.getOrDefault(each.getKey(), 0) + claims.element().bytes() <= PER_TOKEN) {
                if (reserved + claims.element().bytes() > IN_ALL) {
                    // What is freed next is kept for it, or smaller messages could always go first.
                    return;
                }
                Claim claim = claims.remove();
                reserved += claim.bytes();
                byToken.merge(each.getKey(), claim.bytes(), Integer::sum);
                claim.granted().run();
            }
        }
    }

    private record Claim(int bytes, Runnable granted) {}
}
