package io.reprise.bench.storm;

import io.reprise.bench.storm.Scenario.Fault;
import io.reprise.time.Timekeeper;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** The service at the end of the chain, and its fault. */
final class Leaf {
    private static final double SECOND = 1e9;

    /** An answer takes this long, plus as long again on average, unless there is a queue. */
    private static final double ANSWER_NANOS = 2.5e6;

    private final Fault fault;
    private final Timekeeper time;
    private final RandomGenerator random;
    private final int processes;
    private final long start;
    private final long end;
    private final long serviceNanos;
    private final double capacityPerNano;
    private long busyUntil;
    private double tokens;
    private long filledAt;

    Leaf(Scenario scenario, long start, Timekeeper time, RandomGenerator random) {
        this.fault = scenario.fault();
        this.time = time;
        this.random = random;
        this.start = start;
        processes = scenario.processes();
        end = start + fault.lasts().toNanos();
        double usualRate = scenario.rate() * scenario.leafCalls();
        serviceNanos = (long) (fault.busy() / usualRate * SECOND);
        capacityPerNano = fault.serves() * usualRate / SECOND;
    }

    boolean isFaulty() {
        return time.nanos() >= start && time.nanos() < end;
    }

    /** When the worker will have served all that it has been sent. */
    long busyUntil() {
        return busyUntil;
    }

    /** Takes an attempt from one process of the last tier, and returns whether it got through. */
    boolean receive(int sender, Consumer<Response> respond) {
        boolean faulty = isFaulty();
        if (faulty && sender < processesIn(fault.cutOff())) {
            respond.accept(Response.CONNECTION_REFUSED);
            return false;
        }
        if (faulty && processes - 1 - sender < processesIn(fault.blackHole())) {
            return false;
        }
        if (faulty && !admits()) {
            respond.accept(Response.UNAVAILABLE);
        } else {
            Response response = faulty && random.nextDouble() < fault.failing() ? Response.UNAVAILABLE : Response.OK;
            time.schedule(nanosToAnswer(), () -> respond.accept(response));
        }
        return true;
    }

    private long processesIn(double share) {
        return share == 0 ? 0 : Math.max(1, Math.round(share * processes));
    }

    private boolean admits() {
        if (Double.isInfinite(capacityPerNano)) {
            return true;
        }
        long now = time.nanos();
        long window = fault.window().toNanos();
        if (window == 0) {
            // A bucket under two tokens would spill capacity between one attempt and the next.
            double size = Math.max(2, capacityPerNano * fault.burst().toNanos());
            tokens = Math.min(size, tokens + capacityPerNano * (now - filledAt));
        } else if (now / window != filledAt / window || filledAt == 0) {
            tokens = capacityPerNano * window;
        }
        filledAt = now;
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }

    /** The worker serves its queue in order, whether or not anyone still waits. */
    private long nanosToAnswer() {
        if (serviceNanos == 0) {
            return (long) (ANSWER_NANOS * (1 + random.nextExponential()));
        }
        long begins = Math.max(busyUntil, time.nanos());
        long resumes = start + fault.stall().toNanos();
        busyUntil = (begins >= start && begins < resumes ? resumes : begins) + serviceNanos;
        return busyUntil - time.nanos();
    }
}
