package io.reprise.bench.telemetry;

import io.reprise.bench.Figures;
import io.reprise.server.history.Archive;
import io.reprise.server.traffic.Traffic;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** The heap and time that telemetry takes for 10,000 busy routes and 10,000 agents, once 15 minutes are in memory. */
public final class Ingest {
    private static final int ROUTES = 10_000;
    private static final int AGENTS_EACH = 10;
    private static final Duration SECOND = Duration.ofSeconds(1);

    private Ingest() {}

    public static void main(String[] args) throws IOException, SQLException {
        boolean json = Figures.wantsJson(args, "ingest");
        Noise ofService = new Noise(1);
        Noise ofAgent = new Noise(1.0 / AGENTS_EACH);
        long heapBefore = heapInUse();
        try (Server server = Server.temporary(ROUTES)) {
            // Agents take turns to report for their whole service: as much is kept, for a tenth of the work.
            for (int second = 1; second <= Traffic.KEPT_SECONDS + 60; second++) {
                server.now = server.now.plus(SECOND);
                server.report(second % AGENTS_EACH, ofService, SECOND);
                if (second % 2 == 0) {
                    server.traffic.age();
                }
                if (second % Archive.SAVE_EVERY.toSeconds() == 0) {
                    server.archive.save();
                }
            }
            double secondMillis = Server.medianMillis(15, run -> {
                server.now = server.now.plus(SECOND);
                for (int agent = 0; agent < AGENTS_EACH; agent++) {
                    server.report(agent, ofAgent, SECOND);
                }
                server.traffic.age();
            });
            Map<String, Object> figures = new LinkedHashMap<>();
            figures.put("routes", ROUTES);
            figures.put("agents", server.services * AGENTS_EACH);
            figures.put("heapMegabytes", (heapInUse() - heapBefore) / 1_000_000);
            figures.put("samplesPerSecondOneThread", Math.round(ROUTES * AGENTS_EACH * 1000 / secondMillis));
            figures.put("saveMillis", Server.millis(server.archive::save));
            figures.put("chartMillisFifteenMinutes", server.chartMillis(Duration.ofMinutes(15)));
            figures.put(
                    "instanceRowsMillis",
                    Server.medianMillis(
                            101,
                            run -> server.traffic.instances(
                                    Estate.route(run, 0),
                                    null,
                                    server.now.minusSeconds(Traffic.KEPT_SECONDS),
                                    server.now)));
            Server.print(figures, json);
        }
    }

    private static long heapInUse() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
