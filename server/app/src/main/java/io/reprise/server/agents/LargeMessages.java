package io.reprise.server.agents;

import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** The memory for large messages that are on their way in. No one token can take all of it. */
@Singleton
class LargeMessages {
    private static final int IN_ALL = 4 * AgentMessages.LARGEST;
    private static final int PER_TOKEN = AgentMessages.LARGEST;

    private final Map<UUID, Integer> byToken = new HashMap<>();
    private int reserved;

    synchronized boolean reserve(UUID token, int bytes) {
        if (reserved + bytes > IN_ALL || byToken.getOrDefault(token, 0) + bytes > PER_TOKEN) {
            return false;
        }
        reserved += bytes;
        byToken.merge(token, bytes, Integer::sum);
        return true;
    }

    synchronized void release(UUID token, int bytes) {
        reserved -= bytes;
        byToken.merge(token, -bytes, Integer::sum);
        byToken.remove(token, 0);
    }
}
