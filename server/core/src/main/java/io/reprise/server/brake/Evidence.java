package io.reprise.server.brake;

import io.reprise.decision.Reason;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;

/** The counts that the brake judges by, summed over some stretch of time. */
final class Evidence {
    // Floats, since every route keeps several seconds of these.
    private float firsts;
    private float firstFaults;
    private float retries;
    private float retryFaults;
    private float unanswered;
    private float excused;
    private float lostCalls;
    private float timed;
    private float timedMillis;

    /** Reads a report, cutting any count that exceeds the one it is part of. */
    static Evidence of(Counts counts) {
        Evidence read = new Evidence();
        float attempts = Math.max(0, counts.get(Counter.ATTEMPTS));
        read.retries = within(counts.get(Counter.RETRIES), attempts);
        read.firsts = attempts - read.retries;
        read.retryFaults = within(counts.get(Counter.RETRY_FAULTS), read.retries);
        read.firstFaults = within(counts.get(Counter.FAULTS) - counts.get(Counter.RETRY_FAULTS), read.firsts);
        read.unanswered = within(counts.get(Counter.TIMEOUTS) + counts.get(Counter.UNREACHED), read.faults());
        read.excused = within(counts.get(Counter.EXCUSED), attempts);
        read.lostCalls = within(
                counts.ended(Reason.RETRIES_USED_UP)
                        + counts.ended(Reason.OUT_OF_TIME)
                        + counts.ended(Reason.BUDGET)
                        + counts.ended(Reason.BRAKE),
                read.faults());
        read.timed = within(counts.get(Counter.TIMED), attempts);
        read.timedMillis = read.timed == 0 ? 0 : Math.max(0, counts.get(Counter.TIMED_MICROS)) / 1000f;
        return read;
    }

    private static float within(long count, float most) {
        return Math.max(0, Math.min((float) count, most));
    }

    void add(Evidence other, float weight) {
        firsts += weight * other.firsts;
        firstFaults += weight * other.firstFaults;
        retries += weight * other.retries;
        retryFaults += weight * other.retryFaults;
        unanswered += weight * other.unanswered;
        excused += weight * other.excused;
        lostCalls += weight * other.lostCalls;
        timed += weight * other.timed;
        timedMillis += weight * other.timedMillis;
    }

    void clear() {
        add(this, -1);
    }

    float firsts() {
        return firsts;
    }

    float attempts() {
        return firsts + retries;
    }

    float faults() {
        return firstFaults + retryFaults;
    }

    /**
     * Of first attempts only. They arrive whatever the brake does, so the rate can be compared between retries on and
     * off, and callers that fail do not count for more by retrying.
     */
    Rate failing() {
        return new Rate(firstFaults, firsts);
    }

    Rate retriesFailing() {
        return new Rate(retryFaults, retries);
    }

    /** First attempts that failed for any reason, even one that says nothing of the target. */
    Rate unsuccessful() {
        return new Rate(firstFaults + excused, firsts);
    }

    /** Calls that a fault ended, with or without retries. */
    Rate lost() {
        return new Rate(lostCalls, firsts);
    }

    /** The faults that timed out or never arrived. */
    Rate unanswered() {
        return new Rate(unanswered, faults());
    }

    float timed() {
        return timed;
    }

    double latencyMillis() {
        return timed == 0 ? 0 : timedMillis / timed;
    }

    BrakeReading reading() {
        return new BrakeReading(
                Math.round((double) firsts),
                Math.round((double) retries),
                failing().value(),
                timed == 0 ? null : latencyMillis());
    }
}
