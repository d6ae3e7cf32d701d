package io.reprise.bench.faults;

import java.util.Locale;

enum Engine {
    H2,
    POSTGRESQL;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
