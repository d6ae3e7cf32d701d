package io.reprise.link;

import static io.reprise.link.Agents.PATIENCE;
import static io.reprise.proto.v1.LinkProto.AgentMessage.KindCase.ANNOUNCEMENT;
import static io.reprise.proto.v1.LinkProto.AgentMessage.KindCase.HEARTBEAT;
import static io.reprise.proto.v1.LinkProto.AgentMessage.KindCase.HELLO;
import static io.reprise.proto.v1.LinkProto.AgentMessage.KindCase.REPORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.Retrier;
import io.reprise.engine.Link;
import io.reprise.engine.LinkSettings;
import io.reprise.link.ScriptedServer.Agent;
import io.reprise.policy.Backoff;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.proto.LinkWire;
import io.reprise.proto.SampleWire;
import io.reprise.proto.SnapshotFile;
import io.reprise.proto.SnapshotWire;
import io.reprise.proto.v1.SnapshotProto;
import io.reprise.proto.v1.TelemetryProto.Report;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import io.reprise.snapshot.Snapshot;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import io.reprise.time.VirtualTime;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkTest {
    @TempDir
    Path disk;

    private final ScriptedServer server = new ScriptedServer();
    private final List<Reprise> agents = new ArrayList<>();
    private final Agents quick = new Agents();

    @AfterEach
    void stop() {
        agents.forEach(Reprise::close);
        quick.close();
        server.close();
    }

    private static Snapshot snapshot(int retries) {
        Policy policy = Policy.builtIn(Layer.SERVICE).toBuilder()
                .retries(retries)
                .backoff(Backoff.fixed(Duration.ZERO))
                .build();
        Route route = new Route(Layer.SERVICE, false, false, new Rule(policy), List.of());
        return new Snapshot(
                "orders", Layer.SERVICE, false, Map.of("inventory", route), Map.of(), Set.of(), Map.of(), List.of());
    }

    static SnapshotProto.Snapshot wire(int retries) {
        return SnapshotWire.write(snapshot(retries));
    }

    private Reprise agent(Consumer<RepriseBuilder> change) {
        RepriseBuilder builder = Reprise.builder()
                .service("orders")
                .server(server.url)
                .token("t")
                .cacheDirectory(disk.resolve("cache"));
        change.accept(builder);
        agents.add(builder.build());
        return agents.get(agents.size() - 1);
    }

    private Reprise agent() {
        return agent(builder -> {});
    }

    private Link quickLink(Duration silence) {
        return quick.start(new LinkSettings(List.of(server.url), "t", null, null, disk, null), silence, PATIENCE);
    }

    static int attempts(Reprise reprise) {
        int[] attempts = {0};
        return reprise.target("inventory").<Integer>retryOnResult(any -> true).call(() -> ++attempts[0]);
    }

    private void cache(int retries) throws Exception {
        try (Reprise first = agent()) {
            server.accept().deliver(wire(retries));
            assertThat(first.awaitPolicies(PATIENCE)).isTrue();
            await().atMost(PATIENCE)
                    .until(
                            () -> disk.resolve("cache").toFile().list((in, name) -> name.endsWith(".snapshot")),
                            files -> files != null && files.length == 1);
        }
    }

    @Test
    void itRetriesNothingUntilToldThenFollowsEachChange() throws Exception {
        Reprise reprise = agent();
        assertThat(attempts(reprise)).isEqualTo(1);
        assertThat(reprise.awaitPolicies(Duration.ofMillis(1))).isFalse();

        Agent agent = server.accept();
        assertThat(agent.deliver(wire(2))).isEmpty();
        assertThat(attempts(reprise)).isEqualTo(3);
        agent.deliver(wire(1));
        assertThat(attempts(reprise)).isEqualTo(2);
    }

    @Test
    void aBadSnapshotIsRejectedAndTheLastGoodOneStays() throws Exception {
        Reprise reprise = agent();
        Agent agent = server.accept();
        agent.deliver(wire(2));
        SnapshotProto.Snapshot.Builder bad = wire(0).toBuilder();
        bad.getRoutesBuilder(0)
                .getRuleBuilder()
                .getPolicyBuilder()
                .getBackoffBuilder()
                .setMultiplier(Double.NaN);

        assertThat(agent.deliver(bad.build())).contains("backoff.multiplier");
        assertThat(attempts(reprise)).isEqualTo(3);
        await().untilAsserted(() -> assertThat(reprise.status().problem()).contains("Rejected"));
    }

    @Test
    void targetsAreAnnouncedWithTheirLayer() throws Exception {
        Reprise reprise = agent();
        Agent agent = server.accept();
        assertThat(agent.next(HELLO).getHello().getService()).isEqualTo("orders");

        Retrier db = reprise.target("db");
        agent.next(ANNOUNCEMENT);
        db.layer(Layer.DATABASE);

        assertThat(agent.next(ANNOUNCEMENT).getAnnouncement().getTargetsList())
                .map(LinkWire::read)
                .containsExactly(new Declaration("db", Layer.DATABASE));
    }

    @Test
    void theFirstCallAfterARestartHasItsPolicyWithTheServerGone() throws Exception {
        cache(2);
        server.close();

        assertThat(attempts(agent())).isEqualTo(3);
        assertThat(agent().awaitPolicies(PATIENCE)).isTrue();
    }

    @Test
    void aCacheIsNotUsedForAnotherServer() throws Exception {
        cache(2);
        try (ScriptedServer other = new ScriptedServer()) {
            assertThat(attempts(agent(builder -> builder.server(other.url)))).isEqualTo(1);
        }
    }

    @Test
    void aShippedSnapshotServesAloneOrWhenTheCacheIsCorrupt() throws Exception {
        Path shipped = Files.writeString(disk.resolve("shipped"), SnapshotFile.write(snapshot(1)));
        assertThat(attempts(agent(builder -> builder.server((String) null).snapshot(shipped))))
                .isEqualTo(2);

        cache(2);
        assertThat(attempts(agent(builder -> builder.snapshot(shipped)))).isEqualTo(3);
        for (File cached : disk.resolve("cache").toFile().listFiles()) {
            Files.write(cached.toPath(), new byte[] {0, -1, 2});
        }
        assertThat(attempts(agent(builder -> builder.snapshot(shipped)))).isEqualTo(2);
    }

    @Test
    void aCacheThatCannotBeWrittenCostsNothingElse() throws Exception {
        Files.createFile(disk.resolve("cache"));
        Reprise reprise = agent();
        Agent agent = server.accept();

        agent.deliver(wire(2));
        agent.deliver(wire(1));

        assertThat(attempts(reprise)).isEqualTo(2);
    }

    @Test
    void itAlwaysWaitsBeforeReconnectingAndSaysWhy() throws Exception {
        Link link = quickLink(PATIENCE);
        Agent agent = server.accept();
        for (int i = 0; i < 3; i++) {
            long closedAt = System.nanoTime();
            agent.out.onError(Status.UNAUTHENTICATED.withDescription("revoked").asException());
            agent = server.accept();

            assertThat(Duration.ofNanos(agent.openedAt - closedAt)).isGreaterThanOrEqualTo(Agents.RECONNECT);
        }
        assertThat(link.status().connected()).isFalse();
        assertThat(link.status().problem()).contains("UNAUTHENTICATED", "revoked");
    }

    @Test
    void itSendsHeartbeatsAndGivesUpOnASilentServer() throws Exception {
        quickLink(Duration.ofMillis(1500));
        Agent silent = server.accept();
        String instance = silent.next(HELLO).getHello().getInstance();
        silent.next(HEARTBEAT);

        assertThat(server.accept().next(HELLO).getHello().getInstance()).isEqualTo(instance);
    }

    @Test
    void anErrorOnTheLinksThreadDoesNotEndIt() throws Exception {
        Link link = quickLink(PATIENCE);
        server.accept().deliver(wire(2));

        link.report(
                new java.util.AbstractList<>() {
                    @Override
                    public Sample get(int index) {
                        throw new NoSuchMethodError("a clash of versions");
                    }

                    @Override
                    public int size() {
                        return get(0).hashCode();
                    }
                },
                0);

        assertThat(server.accept().deliver(wire(1))).isEmpty();
    }

    @Test
    void unconfirmedReportsAreSentAgainAfterAReconnect() throws Exception {
        Link link = quickLink(PATIENCE);
        Agent first = server.accept();
        for (int i = 1; i <= 2; i++) {
            link.report(List.of(new Sample("inventory", "", new Counts().add(Counter.CALLS, i))), 0);
            assertThat(first.next(REPORT).getReport().getSequence()).isEqualTo(i);
        }
        first.confirm(1);
        first.out.onCompleted();

        Report resent = server.accept().next(REPORT).getReport();
        assertThat(resent.getSequence()).isEqualTo(2);
        assertThat(SampleWire.read(resent.getSamples(0)).counts().get(Counter.CALLS))
                .isEqualTo(2);
    }

    @Test
    void theReportQueueIsBoundedAndCountsWhatItDrops() {
        VirtualTime time = new VirtualTime();
        ReportQueue queue = new ReportQueue(time);
        for (int i = 0; i < ReportQueue.MOST_REPORTS + 5; i++) {
            queue.add(List.of(new Sample("inventory", "", new Counts())), 250_000_000);
        }
        time.advance(Duration.ofSeconds(3));

        Report.Builder oldest = queue.nextUnsent();
        assertThat(List.of(oldest.getSequence(), oldest.getDropped(), (long) oldest.getAgeMs(), (long)
                        oldest.getEarlyMs()))
                .containsExactly(6L, 5L, 3000L, 250L);
    }

    @Test
    void aReportThatWasSentIsNotCalledDroppedButASkippedOneIs() {
        ReportQueue queue = new ReportQueue(new VirtualTime());
        List<Sample> samples = List.of(new Sample("inventory", "", new Counts()));
        queue.add(samples, 0);
        queue.nextUnsent();
        queue.rewind();
        queue.skip(2);
        for (int i = 0; i < ReportQueue.MOST_REPORTS; i++) {
            queue.add(samples, 0);
        }

        Report.Builder oldest = queue.nextUnsent();
        assertThat(List.of(oldest.getSequence(), oldest.getDropped())).containsExactly(4L, 2L);
    }

    @Test
    void aServiceThatMakesNoCallsStillReportsItsRequests() throws Exception {
        quickLink(PATIENCE);
        Agent agent = server.accept();
        quick.latestEngine().inbound(name -> null);

        assertThat(SampleWire.read(agent.next(REPORT).getReport().getSamples(0)))
                .isEqualTo(new Sample(Sample.INBOUND, "", new Counts().add(Counter.CALLS, 1)));
    }

    @Test
    void closingSendsTheLastCountsAndEndsItsThreads() throws Exception {
        Reprise reprise = agent();
        Agent agent = server.accept();
        agent.deliver(wire(2));
        assertThat(reprise.awaitPolicies(PATIENCE)).isTrue();
        assertThat(agentThreads()).isNotEmpty().allMatch(Thread::isDaemon);

        reprise.target("inventory").call(() -> "ok");
        reprise.close();

        assertThat(agent.next(REPORT).getReport().getSamples(0).getTarget()).isEqualTo("inventory");
        assertThat(attempts(reprise)).isEqualTo(3);
        await().until(() -> agentThreads().isEmpty());
    }

    private static List<Thread> agentThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("reprise-"))
                .toList();
    }
}
