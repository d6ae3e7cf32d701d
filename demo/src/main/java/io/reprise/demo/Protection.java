package io.reprise.demo;

import io.reprise.snapshot.Lease;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;

/** Switches off marks, budget and brake, to show what the layers' caps achieve alone. No real service would do this. */
final class Protection {
    private static final Duration RENEWAL = Duration.ofMillis(250);

    private final Shop shop;
    private final ControlPlane server;
    private volatile boolean full = true;

    Protection(Shop shop, ControlPlane server) {
        this.shop = shop;
        this.server = server;
    }

    void start() throws IOException, InterruptedException {
        setFull(true);
        Demo.every(RENEWAL, () -> {
            if (!full) {
                liftBudget(shop.edge, "orders");
                liftBudget(shop.orders, "inventory");
            }
        });
    }

    boolean isFull() {
        return full;
    }

    synchronized void setFull(boolean on) throws IOException, InterruptedException {
        server.switchBrake(Set.of("orders", "inventory"), on);
        shop.services.forEach(service -> service.obeyMarks(on));
        full = on;
    }

    /** No policy can remove a budget. Only a lease lets retries exceed it, so the demo hands the agent one itself. */
    private static void liftBudget(Service caller, String target) {
        caller.reprise
                .engine()
                .accept(new Lease(target, "", Lease.Verdict.HELPFUL, true, true, RENEWAL.multipliedBy(4)));
    }
}
