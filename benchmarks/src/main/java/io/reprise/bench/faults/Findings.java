package io.reprise.bench.faults;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What one scenario found on one database.
 *
 * @param failures wrong behaviour, on any machine
 * @param misses targets of time or size, which a busy machine can miss
 */
public record Findings(
        String scenario, String database, Map<String, Number> figures, List<String> failures, List<String> misses) {
    Findings(String scenario, String database) {
        this(scenario, database, new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
    }

    /** Of several figures by one name, the highest stands. */
    void figure(String name, double value) {
        double highest = Math.max(value, figures.getOrDefault(name, value).doubleValue());
        if (highest == Math.rint(highest)) {
            figures.put(name, (long) highest);
        } else {
            figures.put(name, Math.round(highest * 100) / 100.0);
        }
    }

    void target(String name, double value, double atMost) {
        figure(name, value);
        if (value > atMost) {
            misses.add(String.format(Locale.ROOT, "%s is %.2f, over %.2f", name, value, atMost));
        }
    }

    void require(boolean holds, String otherwise) {
        if (!holds) {
            failures.add(otherwise);
        }
    }
}
