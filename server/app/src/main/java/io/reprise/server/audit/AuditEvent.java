package io.reprise.server.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One thing that someone did.
 *
 * @param author the name of a token, or {@code server} for what the server did by itself
 * @param subject the name of an entry, token or service, or a route as {@code caller > target}
 * @param revision the revision that it was part of, if any
 */
public record AuditEvent(
        long id,
        Instant time,
        String author,
        AuditKind kind,
        String subject,
        String text,
        @Nullable Long revision) {}
