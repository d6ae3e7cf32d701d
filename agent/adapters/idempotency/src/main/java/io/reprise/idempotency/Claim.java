package io.reprise.idempotency;

import jakarta.servlet.ServletRequest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;

/** A request's hold on its idempotency key, through which its handler says what a failure has left behind. */
public final class Claim {
    static final String ATTRIBUTE = Claim.class.getName();

    /** The row's. */
    final String id;

    /** Tells this claim from a later one on the same key. */
    final String token = UUID.randomUUID().toString();

    private final String key;
    private final KeyTable table;
    private volatile boolean released;

    Claim(String id, String key, KeyTable table) {
        this.id = id;
        this.key = key;
        this.table = table;
    }

    /** Empty if the request has no key. */
    public static Optional<Claim> of(ServletRequest request) {
        return Optional.ofNullable((Claim) request.getAttribute(ATTRIBUTE));
    }

    /** The key that the caller sent, without quotes. */
    public String key() {
        return key;
    }

    /** Declares that the handler has changed nothing, so that its response is not stored and a retry runs it again. */
    public void release() {
        released = true;
    }

    /**
     * Ties the key to the transaction that holds the request's changes. Behind a filter built with {@link
     * IdempotencyFilterBuilder#transactional()}, a retry runs the handler again unless that transaction commits.
     *
     * @throws SQLException also if the key has gone to a retry, in which case the transaction must roll back
     */
    public void commitWith(Connection transaction) throws SQLException {
        if (!table.commit(transaction, id, token)) {
            throw new SQLException("This request no longer holds its idempotency key, so its changes must roll back");
        }
    }

    boolean isReleased() {
        return released;
    }
}
