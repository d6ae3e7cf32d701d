package io.reprise.server.notify;

import io.reprise.server.Site;
import io.reprise.server.policy.model.Receiver;
import io.vertx.core.Vertx;
import jakarta.enterprise.context.ApplicationScoped;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Clock;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Sends through the real network, trusting what the JVM trusts, and records each outcome against its receiver. */
@ApplicationScoped
class Attempts {
    private final Senders senders;
    private final ReceiverStatuses statuses;
    private final Clock clock;

    Attempts(Vertx vertx, Site site, ReceiverStatuses statuses, Clock clock) throws GeneralSecurityException {
        this.statuses = statuses;
        this.clock = clock;
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init((KeyStore) null);
        senders = new Senders(new AddressGuard(InetAddress::getAllByName), vertx, trust, site.publicUrl());
    }

    /** Null if the receiver took it. */
    @Nullable
    Miss make(Receiver receiver, Parcel parcel) throws InterruptedException {
        Miss outcome = null;
        try {
            senders.send(receiver, parcel, clock.instant());
        } catch (Miss miss) {
            outcome = miss;
        }
        statuses.record(parcel.receiver(), outcome, clock.instant());
        return outcome;
    }
}
