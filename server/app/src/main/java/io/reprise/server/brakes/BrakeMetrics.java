package io.reprise.server.brakes;

import io.prometheus.client.Collector;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.GaugeMetricFamily;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.brake.BrakeStatus;
import io.reprise.server.cluster.Leadership;
import io.reprise.server.policy.model.Words;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** The brake's verdicts for Prometheus, from the leader only. A healthy target has no series. */
@Singleton
class BrakeMetrics extends Collector {
    private final Verdicts brake;
    private final Leadership leadership;

    BrakeMetrics(Verdicts brake, Leadership leadership) {
        this.leadership = leadership;
        this.brake = brake;
    }

    void start(@Observes StartupEvent start, CollectorRegistry registry) {
        registry.register(this);
    }

    @Override
    public List<MetricFamilySamples> collect() {
        List<String> labels = List.of("target", "operation");
        GaugeMetricFamily verdicts = new GaugeMetricFamily(
                "reprise_brake_verdict", "1 while the brake has this verdict", List.of("target", "operation", "state"));
        GaugeMetricFamily stopped =
                new GaugeMetricFamily("reprise_brake_retries_stopped", "1 while the brake refuses retries", labels);
        GaugeMetricFamily failing =
                new GaugeMetricFamily("reprise_brake_failure_ratio", "The share of first attempts that fail", labels);
        for (BrakeStatus status : leadership.leads() ? brake.verdicts() : List.<BrakeStatus>of()) {
            verdicts.addMetric(List.of(status.target(), status.operation(), Words.of(status.state())), 1);
            stopped.addMetric(List.of(status.target(), status.operation()), status.retriesStopped() ? 1 : 0);
            failing.addMetric(
                    List.of(status.target(), status.operation()),
                    status.recent().failureRate());
        }
        return List.of(verdicts, stopped, failing);
    }
}
