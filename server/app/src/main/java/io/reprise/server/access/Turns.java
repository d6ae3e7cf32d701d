package io.reprise.server.access;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.reprise.server.api.ApiException;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A request holds one of 200 threads for as long as its body takes to arrive, so no one token may hold them all. */
@RequestScoped
class Turns {
    static final int MOST_PER_TOKEN = 64;
    private static final Multiset<UUID> TAKEN = ConcurrentHashMultiset.create();

    private @Nullable UUID holder;

    /** Until the request ends. Past the limit it is refused with 429. */
    void take(Token token) {
        holder = token.id();
        if (TAKEN.add(token.id(), 1) >= MOST_PER_TOKEN) {
            throw ApiException.later(
                    "busy", "This token has " + MOST_PER_TOKEN + " requests under way. Try again shortly.", 5);
        }
    }

    @PreDestroy
    void end() {
        if (holder != null) {
            TAKEN.remove(holder);
        }
    }
}
