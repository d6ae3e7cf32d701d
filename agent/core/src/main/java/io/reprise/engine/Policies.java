package io.reprise.engine;

import io.reprise.policy.Layer;
import io.reprise.snapshot.Pause;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Snapshot;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Where an agent's policies come from: its latest snapshot or, if it will never have one, code. */
final class Policies {
    private static final long LONGEST_DISK_WAIT_SECONDS = 2;

    private final String service;
    private final @Nullable Layer declared;
    private final @Nullable LocalPolicies local;
    private volatile @Nullable Snapshot snapshot;
    private volatile CountDownLatch disk = new CountDownLatch(0);

    Policies(EngineSettings settings) {
        service = settings.service();
        declared = settings.layer();
        local = settings.local();
    }

    void replace(Snapshot next) {
        if (!next.service().equals(service)) {
            throw new IllegalArgumentException("it is for the service " + next.service() + ", not " + service);
        }
        if (declared != null && !next.layerStored() && next.layer() != declared) {
            throw new IllegalArgumentException(
                    "it was made without knowing the layer that this service's code declares");
        }
        snapshot = next;
    }

    boolean exist() {
        return local != null || snapshot != null;
    }

    Layer ownLayer() {
        Snapshot current = snapshot;
        return current != null ? current.layer() : declared != null ? declared : Layer.SERVICE;
    }

    @Nullable
    Route routeTo(String target, @Nullable Layer targetLayer) {
        Snapshot current = snapshot;
        if (current != null) {
            return current.routeTo(target, targetLayer);
        }
        return local == null ? null : local.routeTo(target, declared, targetLayer);
    }

    List<Pause> pausesOf(String target) {
        Snapshot current = snapshot;
        return current == null
                ? List.of()
                : current.pauses().stream()
                        .filter(pause -> pause.target() == null || target.equals(pause.target()))
                        .toList();
    }

    /** Whether the server has sent a route to the target. */
    boolean names(String target) {
        Snapshot current = snapshot;
        return current != null && current.routes().containsKey(target);
    }

    /** The target that a host means: the one that lists it, or else the host's own name. */
    String targetAt(String host, int port) {
        String name = host.toLowerCase(Locale.ROOT);
        Snapshot current = snapshot;
        return current == null ? name : current.targetAt(name, port);
    }

    /** Calls hold off until the returned task has run. */
    Runnable expectDisk() {
        CountDownLatch reading = new CountDownLatch(1);
        disk = reading;
        return reading::countDown;
    }

    /**
     * Waits for a snapshot that is being read from disk. Reading in the background lets the agent start at once, and
     * waiting here gives even the first call after a restart its policy.
     */
    void awaitDisk() {
        CountDownLatch reading = disk;
        try {
            if (reading.getCount() > 0 && !reading.await(LONGEST_DISK_WAIT_SECONDS, TimeUnit.SECONDS)) {
                // A hung disk delays only the calls that were already waiting.
                reading.countDown();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
