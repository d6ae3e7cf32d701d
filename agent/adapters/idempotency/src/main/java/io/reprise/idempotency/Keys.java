package io.reprise.idempotency;

import io.reprise.idempotency.KeyTable.Found;
import io.reprise.idempotency.KeyTable.Row;
import io.reprise.idempotency.KeyTable.State;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules of a key's life. A handler runs again only where its earlier run is known to have changed nothing. */
final class Keys implements AutoCloseable {
    /** A key can be freed and taken again between two statements. Past this many rounds it is plainly busy. */
    private static final int MOST_ROUNDS = 3;

    private final KeyTable table;
    private final Clock clock;
    private final long expiryMillis;
    private final long inFlightMillis;
    private final boolean transactional;
    private final Set<Integer> releasingStatuses;
    private final Housekeeper housekeeper;

    Keys(KeyTable table, IdempotencyFilterBuilder settings) {
        this.table = table;
        clock = settings.clock;
        expiryMillis = settings.expiry.toMillis();
        inFlightMillis = settings.inFlightLimit.toMillis();
        transactional = settings.transactional;
        releasingStatuses = settings.releasingStatuses;
        housekeeper = new Housekeeper(table, clock);
        housekeeper.start();
    }

    Claim newClaim(String caller, String endpoint, String key) {
        return new Claim(new Digest().add(caller).add(endpoint).add(key).hex(), key, table);
    }

    /** Returns the stored response, or null if the claim now holds the key and the handler should run. */
    byte @Nullable [] take(Claim claim, String endpoint, String fingerprint) throws Refusal {
        try {
            for (int round = 0; round < MOST_ROUNDS; round++) {
                long now = clock.millis();
                if (insert(claim, endpoint, fingerprint, now)) {
                    return null;
                }
                Found found = table.find(claim.id).orElse(null);
                if (found != null && !free(claim.id, found.row, fingerprint, now)) {
                    return responseOf(claim.id, found, fingerprint, now);
                }
            }
            throw Refusal.inFlight();
        } catch (SQLException e) {
            Housekeeper.LOG.log(Level.WARNING, "Refused a request, as its idempotency key could not be checked: " + e);
            throw new Refusal(
                    503, "keys-unavailable", "The Idempotency-Key could not be checked, so nothing was done. Retry.");
        }
    }

    private boolean insert(Claim claim, String endpoint, String fingerprint, long now) throws SQLException {
        State state = transactional ? State.UNCOMMITTED : State.RUNNING;
        Row row = new Row(fingerprint, claim.token, state, now + inFlightMillis, now + expiryMillis);
        // A row that landed though its answer was lost would hold the key for a handler that never runs.
        Runnable onDoubt = () -> housekeeper.later(0, () -> table.delete(claim.id, claim.token));
        return table.insert(claim.id, claim.key(), endpoint, row, onDoubt);
    }

    /** Deletes a row that no longer stands for anything. */
    private boolean free(String id, Row row, String fingerprint, long now) throws SQLException {
        if (now >= row.expiresAt()) {
            table.delete(id, row.claim());
            return true;
        }
        if (row.state() == State.UNCOMMITTED
                && now >= row.overdueAt()
                && row.fingerprint().equals(fingerprint)) {
            table.deleteIfUncommitted(id, row.claim());
            return true;
        }
        return false;
    }

    private static byte[] responseOf(String id, Found found, String fingerprint, long now) throws Refusal {
        if (!found.row.fingerprint().equals(fingerprint)) {
            throw new Refusal(422, "key-reused", "This Idempotency-Key was used for a request with another payload.");
        }
        if (found.response != null) {
            return found.response;
        }
        if (found.row.state() != State.UNKNOWN && now < found.row.overdueAt()) {
            throw Refusal.inFlight();
        }
        throw new Refusal(
                500,
                "outcome-unknown",
                "The first request with this Idempotency-Key gave no response and may have taken effect, so it is not"
                        + " run again. Check before using a new key. This key's id is " + id + ".");
    }

    /** The handler has answered. */
    void complete(Claim claim, int status, byte[] response) {
        housekeeper.write(claim.id, response.length, () -> {
            if (claim.isReleased() || releasingStatuses.contains(status)) {
                table.delete(claim.id, claim.token);
            } else if (status < 400 || !rolledBack(claim)) {
                table.store(claim.id, claim.token, response);
            }
        });
    }

    /** The handler has ended without an answer. */
    void abandon(Claim claim) {
        housekeeper.write(claim.id, 0, () -> {
            if (claim.isReleased()) {
                table.delete(claim.id, claim.token);
            } else if (!rolledBack(claim)) {
                table.markUnknown(claim.id, claim.token);
            }
        });
    }

    private boolean rolledBack(Claim claim) throws SQLException {
        return transactional && table.deleteIfUncommitted(claim.id, claim.token);
    }

    @Override
    public void close() {
        housekeeper.close();
    }
}
