package io.reprise.server.agents;

import jakarta.enterprise.context.ApplicationScoped;

/** How many streams this node holds open. */
@ApplicationScoped
class StreamCaps {
    /** An idle stream takes 15 kB, or 21 kB with TLS, so streams fill at most half the heap. */
    private static final long HEAP_PER_STREAM = 40 << 10;

    private static final int IN_ALL =
            (int) Math.min(20_000, Runtime.getRuntime().maxMemory() / HEAP_PER_STREAM);

    /** A small heap refuses streams before it runs out. */
    int inAll() {
        return IN_ALL;
    }

    /** However many one service opens, there is room for the others. */
    int perToken() {
        return inAll() * 4 / 5;
    }
}
