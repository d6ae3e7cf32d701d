package io.reprise.link;

import static io.reprise.link.Agents.PATIENCE;
import static io.reprise.link.LinkTest.wire;
import static io.reprise.proto.v1.LinkProto.AgentMessage.KindCase.HELLO;
import static io.reprise.proto.v1.LinkProto.AgentMessage.KindCase.REPORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import io.reprise.Reprise;
import io.reprise.engine.Link;
import io.reprise.engine.LinkSettings;
import io.reprise.link.ScriptedServer.Agent;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailoverTest {
    @TempDir
    Path disk;

    private final ScriptedServer one = new ScriptedServer();
    private final ScriptedServer two = new ScriptedServer();
    private final Agents agents = new Agents();

    @AfterEach
    void stop() {
        agents.close();
        one.close();
        two.close();
    }

    private LinkSettings settings(URI... nodes) {
        return new LinkSettings(List.of(nodes), "t", null, null, disk, null);
    }

    private ScriptedServer chosen() {
        await().atMost(PATIENCE).until(() -> one.hasCaller() || two.hasCaller());
        return one.hasCaller() ? one : two;
    }

    private static void report(Link link) {
        link.report(List.of(new Sample("inventory", "", new Counts().add(Counter.CALLS, 1))), 0);
    }

    @Test
    void itLeavesALostNodeAndReturnsOnlyOnceThatAnswersWithNoReportLost() throws Exception {
        Link link = agents.start(settings(one.url, two.url));
        ScriptedServer home = chosen();
        Agent first = home.accept();
        String instance = first.next(HELLO).getHello().getInstance();
        first.deliver(wire(2));
        report(link);
        report(link);
        first.next(REPORT);
        first.confirm(1);
        first.out.onError(Status.UNAVAILABLE.asException());

        Agent away = (home.equals(one) ? two : one).accept();
        assertThat(away.next(HELLO).getHello().getInstance()).isEqualTo(instance);
        assertThat(away.next(REPORT).getReport().getSequence()).isEqualTo(2);
        away.confirm(2);
        away.deliver(wire(1));

        home.accept().out.onError(Status.UNAVAILABLE.asException());
        Agent back = home.accept();
        report(link);
        assertThat(away.next(REPORT).getReport().getSequence()).isEqualTo(3);
        assertThat(link.status().connected()).isTrue();

        back.send(wire(2), 7);
        assertThat(back.next(REPORT).getReport().getSequence()).isEqualTo(3);
        assertThat(away.ended.await(20, TimeUnit.SECONDS)).isTrue();
        assertThat(link.status().connected()).isTrue();
    }

    @Test
    void aNodeThatNeverShakesHandsIsPassedOverLongBeforeSilenceWouldEndIt() throws Exception {
        try (ServerSocket frozen = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            URI url = URI.create("http://localhost:" + frozen.getLocalPort());
            agents.start(settings(url, one.url), Duration.ofHours(1), Duration.ofMillis(300));
            one.accept().out.onError(Status.UNAVAILABLE.asException());

            assertThat(one.accept().deliver(wire(1))).isEmpty();
        }
    }

    @Test
    void aHalfOpenConnectionIsLeftForAnotherNode() throws Exception {
        agents.start(settings(one.url, two.url), Duration.ofMillis(1500), PATIENCE);
        ScriptedServer silent = chosen();
        silent.accept().send(wire(2), 7);

        assertThat((silent.equals(one) ? two : one).accept().next(HELLO).hasHello())
                .isTrue();
    }

    @Test
    void aQuietNodeIsKeptUntilAnotherHasAnswered() throws Exception {
        Link link = agents.start(settings(one.url, two.url), Duration.ofSeconds(10), PATIENCE);
        ScriptedServer home = chosen();
        Agent quiet = home.accept();
        quiet.send(wire(2), 7);

        Agent other = (home.equals(one) ? two : one).accept();
        assertThat(link.status().connected()).isTrue();
        other.send(wire(1), 8);

        await().atMost(PATIENCE).until(() -> link.status().revision() == 8);
        assertThat(quiet.ended.await(20, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void theCacheIsFoundWhileAnyNodeStaysInTheList() throws Exception {
        try (Reprise first = agent(one.url + "," + two.url)) {
            chosen().accept().deliver(wire(2));
            assertThat(first.awaitPolicies(PATIENCE)).isTrue();
            await().atMost(PATIENCE)
                    .until(() -> disk.toFile().list((in, name) -> name.endsWith(".snapshot")).length == 2);
        }
        try (ScriptedServer added = new ScriptedServer()) {
            for (String list : List.of(two.url + ", " + one.url + ",", added.url + "," + one.url, "" + two.url)) {
                try (Reprise restarted = agent(list)) {
                    assertThat(LinkTest.attempts(restarted)).as(list).isEqualTo(3);
                }
            }
        }
    }

    @Test
    void anOlderRevisionIsObeyedAndCached() throws Exception {
        try (Reprise reprise = agent("" + one.url)) {
            Agent before = one.accept();
            before.send(wire(2), 90);
            before.out.onCompleted();
            one.accept().send(wire(1), 4);

            await().atMost(PATIENCE).until(() -> reprise.status().revision() == 4);
            assertThat(LinkTest.attempts(reprise)).isEqualTo(2);
            await().atMost(PATIENCE).untilAsserted(() -> {
                try (Reprise restarted = agent("" + one.url)) {
                    assertThat(LinkTest.attempts(restarted)).isEqualTo(2);
                }
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {",", "http://a,b:80", "http://a http://b", "http://a/;http://b", "http://a:99999"})
    void aMalformedListIsRefused(String list) {
        assertThatThrownBy(() -> LinkSettings.parseServers(list)).hasMessageContaining("commas");
    }

    private Reprise agent(String urls) {
        return Reprise.builder()
                .service("orders")
                .server(urls)
                .token("t")
                .cacheDirectory(disk)
                .build();
    }
}
