package io.reprise.bench.faults;

import io.reprise.Reprise;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Makes calls that succeed through some agents, a hundred a second each, and watches for any harm to them. */
final class Application implements AutoCloseable {
    static final String TARGET = "stock";

    private static final long PAUSE_NANOS = 10_000_000;

    /** What a call may take beyond the longest that the machine kept a thread waiting that made none. */
    private static final double ALLOWANCE_MILLIS = 50;

    private final List<Reprise> agents = new CopyOnWriteArrayList<>();
    private final AtomicLong calls = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong slowestCall = new AtomicLong();
    private final AtomicLong longestStall = new AtomicLong();
    private final AtomicLong seenDisconnected = new AtomicLong();
    private volatile boolean closed;

    Application() {
        Waits.daemon("application", () -> repeat(() -> agents.forEach(this::call)));
        Waits.daemon("control", () -> repeat(() -> {}));
    }

    void add(Reprise agent) {
        agents.add(agent);
    }

    void remove(Reprise agent) {
        agents.remove(agent);
    }

    /** Goes up whenever an agent is found without its stream. */
    long seenDisconnected() {
        return seenDisconnected.get();
    }

    /** How many attempts the policy in force gives a call that keeps failing. */
    static int attempts(Reprise agent) {
        AtomicInteger attempts = new AtomicInteger();
        try {
            return agent.target(TARGET).<Integer, ConnectException>call(() -> {
                attempts.incrementAndGet();
                throw new ConnectException();
            });
        } catch (ConnectException expected) {
            return attempts.get();
        }
    }

    /** Of the calls since the last report. */
    void report(Findings findings) {
        long failures = failed.getAndSet(0);
        long made = calls.getAndSet(0);
        double stall = longestStall.getAndSet(0) / 1e6;
        findings.figure("calls", (double) made);
        findings.figure("failedCalls", (double) failures);
        findings.figure("machineStallMillis", stall);
        findings.target("slowestCallMillis", slowestCall.getAndSet(0) / 1e6, stall + ALLOWANCE_MILLIS);
        findings.require(made > 0 && failures == 0, failures + " of " + made + " application calls failed");
    }

    private void repeat(Runnable round) {
        while (!closed) {
            round.run();
            long start = System.nanoTime();
            LockSupport.parkNanos(PAUSE_NANOS);
            longestStall.accumulateAndGet(System.nanoTime() - start - PAUSE_NANOS, Math::max);
        }
    }

    private void call(Reprise agent) {
        long start = System.nanoTime();
        try {
            if (!agent.target(TARGET).call(() -> true)) {
                failed.incrementAndGet();
            }
        } catch (RuntimeException e) {
            failed.incrementAndGet();
        }
        slowestCall.accumulateAndGet(System.nanoTime() - start, Math::max);
        calls.incrementAndGet();
        if (!agent.status().connected()) {
            seenDisconnected.incrementAndGet();
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
