package io.reprise.server.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.snapshot.Snapshot;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReachTest {
    private final Fleet fleet = new Fleet().apply("""
            services:
              a: {calls: {shared: {retries: 1}}}
              b: {calls: {other: {retries: 1}}}
              shared: {asTarget: {maxRetries: 2}}
            """).announce("c", "shared", null);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            services: {a: {calls: {shared: {retries: 0}}}}                                   | a
            services: {newcomer: {calls: {shared: {retries: 0}}}}                            | ''
            services: {shared: {asTarget: {maxRetries: 0}}}                                  | a c
            services: {shared: {asTarget: {maxRetries: 2}, hosts: [shared.local]}}           | a b c
            services: {other: {layer: database}}                                             | a b c
            layers: {service: {cap: 0}}                                                      | a b c
            waivers: {w: {caller: b, target: t, retries: 4, reason: r, expires: 2031-01-01}} | b
            alerts: {retry-spike: {enabled: false}}                                          | ''
            """)
    void aChangeReachesExactlyTheSnapshotsItAlters(String file, String expected) {
        List<Snapshot> before = Stream.of("a", "b", "c").map(fleet::snapshot).toList();
        Reach reach = fleet.propose(file).reach();
        fleet.apply(file);

        assertThat(names(
                        before, old -> reach.affects(old.service(), old.routes().keySet())))
                .isEqualTo(expected);
        assertThat(names(before, old -> !old.equals(fleet.snapshot(old.service()))))
                .isEqualTo(expected);
    }

    private static String names(List<Snapshot> snapshots, Predicate<Snapshot> test) {
        return snapshots.stream().filter(test).map(Snapshot::service).collect(joining(" "));
    }
}
