package io.reprise.server.canary;

import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.util.Arrays;

/** What both cohorts counted on one route over the same stretch of time. */
record Round(Side canary, Side rest) {
    Round() {
        this(new Side(), new Side());
    }

    Side of(Cohort cohort) {
        return cohort == Cohort.CANARY ? canary : rest;
    }

    void add(Round other) {
        for (int seat = 0; seat < Panel.SEATS; seat++) {
            canary.add(seat, other.canary.seat(seat));
            rest.add(seat, other.rest.seat(seat));
        }
    }

    long callsOfQuieterSide() {
        return Math.min(canary.calls(), rest.calls());
    }

    static final class Side {
        private final Counts all = new Counts();
        private final Counts[] seats = new Counts[Panel.SEATS];

        Side() {
            Arrays.setAll(seats, seat -> new Counts());
        }

        void add(int seat, Counts counts) {
            all.add(counts);
            seats[seat].add(counts);
        }

        Counts all() {
            return all;
        }

        Counts seat(int seat) {
            return seats[seat];
        }

        long calls() {
            return all.get(Counter.CALLS);
        }
    }
}
