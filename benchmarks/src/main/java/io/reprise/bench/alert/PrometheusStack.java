package io.reprise.bench.alert;

import static java.util.stream.Collectors.joining;

import io.reprise.launcher.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Prometheus and Alertmanager, as quick as their interval allows: the rule reads the last two scrapes and has no pending
 * period. Each route has its own scrape target and rule group, and so its own phases.
 */
final class PrometheusStack implements AutoCloseable {
    static final Duration INTERVAL = Duration.ofSeconds(15);

    /** One attempt in five failing is a quarter of a retry a call, the threshold of Reprise's built-in rule. */
    private static final String RULE_GROUP = """
            - name: %1$s
              rules:
              - alert: Failing
                expr: irate(failures_total{target="%1$s"}[1m]) / irate(attempts_total{target="%1$s"}[1m]) > 0.2
            """;

    private static final String SCRAPE = """
            - job_name: %1$s
              metrics_path: /metrics/%1$s
              static_configs: [{targets: ["%2$s"], labels: {target: %1$s}}]
            """;

    private final Monitor alertmanager;
    private final Monitor prometheus;

    /** Scrapes {@code /metrics/TARGET} at the address, and notifies {@code /prometheus} there. */
    PrometheusStack(Path directory, String address, List<String> targets) throws IOException, InterruptedException {
        alertmanager = Monitor.alertmanager(directory.resolve("alertmanager"), """
                route: {receiver: hook, group_by: [target], group_wait: 0s}
                receivers: [{name: hook, webhook_configs: [{url: "http://%s/prometheus"}]}]
                """.formatted(address));
        Path rules = Files.writeString(
                directory.resolve("rules.yaml"),
                "groups:\n" + targets.stream().map(RULE_GROUP::formatted).collect(joining()));
        prometheus = Monitor.prometheus(directory.resolve("prometheus"), """
                global: {scrape_interval: %1$ds, evaluation_interval: %1$ds}
                rule_files: ["%2$s"]
                alerting: {alertmanagers: [{static_configs: [{targets: ["%3$s"]}]}]}
                scrape_configs:
                %4$s""".formatted(
                        INTERVAL.toSeconds(),
                        rules,
                        alertmanager.url().getAuthority(),
                        targets.stream()
                                .map(target -> SCRAPE.formatted(target, address))
                                .collect(joining())));
    }

    @Override
    public void close() {
        prometheus.close();
        alertmanager.close();
    }
}
