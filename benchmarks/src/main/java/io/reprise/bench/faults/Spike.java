package io.reprise.bench.faults;

import io.reprise.Reprise;
import java.net.ConnectException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Failing calls to a target of their own, which must page someone exactly once. */
final class Spike implements AutoCloseable {
    final String target = "failing-" + UUID.randomUUID().toString().substring(0, 8);
    private final Pager pager;
    private volatile boolean closed;

    Spike(Rig rig) {
        pager = rig.pager;
        List<Reprise> agents = rig.agents();
        Waits.daemon("spike", () -> {
            while (!closed) {
                agents.forEach(this::call);
                LockSupport.parkNanos(50_000_000);
            }
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Callers do not wait, and failures are the point.
    private void call(Reprise agent) {
        agent.target(target).callAsync(() -> CompletableFuture.<String>failedFuture(new ConnectException()));
    }

    /** Returns how many seconds it took. */
    double awaitDeliveries(int count) throws Exception {
        return Waits.until("the alert is delivered", () -> pager.ids(target).size() >= count);
    }

    void requireOneMessage(Findings findings) {
        Set<String> ids = Set.copyOf(pager.ids(target));
        findings.require(ids.size() == 1, "One alert came as " + ids.size() + " messages");
    }

    /** Shows that agents report, a node judges and the outbox sends. */
    static void requireAlerting(Rig rig, Findings findings) throws Exception {
        try (Spike spike = new Spike(rig)) {
            findings.figure("alertSeconds", spike.awaitDeliveries(1));
            spike.requireOneMessage(findings);
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
