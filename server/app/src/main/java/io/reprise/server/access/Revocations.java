package io.reprise.server.access;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.util.Optional;
import java.util.UUID;

/** Remembers the secrets that have been ended, so that restoring an earlier backup gives none of them access again. */
@ApplicationScoped
@Transactional(Transactional.TxType.MANDATORY)
public class Revocations {
    private final EntityManager database;
    private final Clock clock;

    Revocations(EntityManager database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Before its row is deleted. */
    void noteToken(UUID id) {
        note("token where id = ?1", id);
    }

    /** Before its row is deleted. */
    void notePass(String hash) {
        note("pass where hash = ?1", hash);
    }

    private void note(String row, Object key) {
        database.createNativeQuery("insert into live_revocation select hash, expires_at from " + row)
                .setParameter(1, key)
                .executeUpdate();
    }

    /** What has expired gives no access if it comes back. */
    void forgetExpired() {
        database.createNativeQuery("delete from live_revocation where expires_at <= ?1")
                .setParameter(1, clock.instant())
                .executeUpdate();
    }

    /**
     * Runs {@code restore}, which replaces every token and pass. Then it ends again those that had been ended, and puts
     * this installation's built-in token in place of the backup's.
     */
    public void keepThrough(Runnable restore) {
        Optional<TokenRow> builtIn = TokenRow.<TokenRow>find("builtIn", true).firstResultOptional();
        database.clear();
        restore.run();
        for (String table : new String[] {"pass", "token"}) {
            database.createNativeQuery("delete from " + table + " where hash in (select hash from live_revocation)")
                    .executeUpdate();
        }
        builtIn.ifPresent(own -> {
            TokenRow.delete("(builtIn = true or hash = ?1) and id <> ?2", own.hash, own.id);
            if (TokenRow.count("id", own.id) == 0) {
                database.persist(own);
            }
        });
    }
}
