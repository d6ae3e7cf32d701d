package io.reprise.server.canary;

/** A mean in the making. */
record Tally(double total, double count) {
    static final Tally NONE = new Tally(0, 0);

    Tally plus(Tally other) {
        return new Tally(total + other.total, count + other.count);
    }

    Tally times(double weight) {
        return new Tally(total * weight, count * weight);
    }

    double mean() {
        return total / count;
    }
}
