package io.reprise.bench.scale;

import static io.reprise.bench.Figures.rank;

import io.reprise.bench.Figures;
import io.reprise.bench.Installation;
import io.reprise.bench.alert.Spikes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** {@code ./bench flood}: how soon other services' spikes alert while one token sends more than a server can count. */
public final class Flood {
    private static final int STREAMS = 500;
    private static final int SAMPLES_EACH = 2_000;
    private static final int SECONDS_TO_DRAIN = 90;

    private Flood() {}

    /**
     * One database.
     *
     * @param samplesPerSecond of the flood, as the server let them be sent
     * @param callsMissing of the flood, once the server has had time to read the rest
     */
    public record Row(
            String setup, long samplesPerSecond, long callsMissing, double alertSeconds, double slowestAlertSeconds) {}

    public static void main(String[] args) throws Exception {
        boolean json = Figures.wantsJson(args, "flood");
        List<Row> rows = new ArrayList<>();
        rows.add(run("H2", Map.of()));
        rows.add(run("PostgreSQL", Installation.onNewDatabase()));
        if (json) {
            Figures.printJson(rows);
            return;
        }
        System.out.println("             samples/s  missing  alert, s  slowest");
        rows.forEach(row -> System.out.printf(
                "%-11s %10d %8d %9.2f %8.2f%n",
                row.setup, row.samplesPerSecond, row.callsMissing, row.alertSeconds, row.slowestAlertSeconds));
    }

    private static Row run(String setup, Map<String, String> settings) throws Exception {
        try (Subject subject = new Subject(1, settings);
                Crowd crowd = new Crowd(new Crowd.Shape(1, STREAMS, SAMPLES_EACH))) {
            subject.connect(crowd);
            long began = System.nanoTime();
            List<Double> alerts = Spikes.seconds(subject.installation, subject.installation);
            crowd.stopReporting();
            long missing = missingOnceDrained(subject, crowd);
            crowd.requireConnected();
            return new Row(
                    setup,
                    Math.round(crowd.samplesSent() * 1_000 / Times.millisSince(began)),
                    missing,
                    rank(alerts, 0.5),
                    rank(alerts, 1));
        }
    }

    private static long missingOnceDrained(Subject subject, Crowd crowd) throws IOException, InterruptedException {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS_TO_DRAIN);
        long missing;
        do {
            Thread.sleep(2_000);
            missing = crowd.callsReported() - subject.callsCounted();
        } while (missing > 0 && System.nanoTime() - end < 0);
        return missing;
    }
}
