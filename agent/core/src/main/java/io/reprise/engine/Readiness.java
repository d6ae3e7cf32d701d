package io.reprise.engine;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** Lets threads wait for an agent's policies. Not a monitor, in which a virtual thread would pin its carrier. */
final class Readiness {
    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private volatile boolean expectingServer;

    void expectServer(boolean expecting) {
        expectingServer = expecting;
        recheck();
    }

    void recheck() {
        lock.lock();
        try {
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** It waits in real time, as it waits for the network. */
    boolean await(BooleanSupplier hasPolicies, Duration timeout) throws InterruptedException {
        lock.lock();
        try {
            long left = TimeUnit.NANOSECONDS.convert(timeout);
            while (left > 0 && (expectingServer || !hasPolicies.getAsBoolean())) {
                left = changed.awaitNanos(left);
            }
            return hasPolicies.getAsBoolean();
        } finally {
            lock.unlock();
        }
    }
}
