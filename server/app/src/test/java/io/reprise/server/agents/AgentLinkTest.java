package io.reprise.server.agents;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import io.grpc.Status.Code;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.policy.Layer;
import io.reprise.proto.DeliveryReader;
import io.reprise.proto.LinkWire;
import io.reprise.proto.SnapshotWire;
import io.reprise.proto.v1.LinkProto;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.server.access.Role;
import io.reprise.server.history.Archive;
import io.reprise.server.policies.Policies;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Snapshot;
import io.restassured.RestAssured;
import io.restassured.path.json.JsonPath;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AgentLinkTest {
    @Inject
    Archive archive;

    @Inject
    Fleet fleet;

    @Inject
    Discovery discovery;

    @Inject
    DeclarationStore store;

    @Inject
    Policies policies;

    @Test
    void onlyAnAgentTokenOfTheSameServiceOpensAStream() throws Exception {
        assertThat(endOfHello(null)).isEqualTo(Code.UNAUTHENTICATED);
        assertThat(endOfHello("guess")).isEqualTo(Code.UNAUTHENTICATED);
        assertThat(endOfHello(Api.issue(Role.ADMIN).getString("secret"))).isEqualTo(Code.PERMISSION_DENIED);
        assertThat(endOfHello(Api.issueAgent("another").getString("secret"))).isEqualTo(Code.PERMISSION_DENIED);
        assertThat(discovery.knows("guarded")).isFalse();
    }

    @Test
    void aStreamStartsWithExactlyOneHello() throws Exception {
        try (TestAgent mute = new TestAgent(Api.issueAgent("rude").getString("secret"));
                TestAgent twice = TestAgent.of("rude", "a").hello("rude", "b");
                TestAgent nameless = TestAgent.of("rude", "")) {
            mute.report(1, Duration.ZERO);

            assertThat(mute.end().getCode()).isEqualTo(Code.INVALID_ARGUMENT);
            assertThat(twice.end().getCode()).isEqualTo(Code.INVALID_ARGUMENT);
            assertThat(nameless.end().getDescription()).contains("instance must not be empty");
        }
    }

    @Test
    void revokingATokenEndsItsStreamsAndNoOthers() throws Exception {
        JsonPath token = Api.issueAgent("revoked");
        try (TestAgent agent = new TestAgent(token.getString("secret")).hello("revoked", "a");
                TestAgent other = TestAgent.of("revoked", "b")) {
            agent.nextDelivery();
            other.nextDelivery();
            as(Role.ADMIN).delete("/api/v1/tokens/" + token.getString("token.id"));

            assertThat(agent.end().getCode()).isEqualTo(Code.UNAUTHENTICATED);
            assertThat(endOfHello(token.getString("secret"))).isEqualTo(Code.UNAUTHENTICATED);
            eventually(() -> assertThat(fleet.connected("revoked"))
                    .extracting(ConnectedAgent::instance)
                    .containsExactly("b"));
        }
    }

    @Test
    void anEditIsPushedOnlyWhenItChangesTheSnapshot() throws Exception {
        Api.apply("services: {pushed: {calls: {stock: {retries: 2}}}}");
        try (TestAgent agent = TestAgent.of("pushed", "a")) {
            assertThat(retries(agent.nextSnapshot(), "stock")).isEqualTo(2);

            Api.apply("services: {pushed: {calls: {stock: {}}}}");
            int revision = Api.apply("services: {pushed: {calls: {stock: {retries: 1}}}}");

            LinkProto.Delivery delivery = agent.nextDelivery();
            assertThat(delivery.getRevision()).isEqualTo(revision);
            assertThat(retries(SnapshotWire.read(delivery.getSnapshot()), "stock"))
                    .isEqualTo(1);
        }
    }

    @Test
    void theDirectoryIsSentOnlyWhenItChanges() throws Exception {
        Api.apply("services: {far: {layer: database, hosts: [far.example]}}");
        DeliveryReader reader = new DeliveryReader();
        try (TestAgent agent = TestAgent.of("near", "a")) {
            reader.snapshotOf(agent.nextDelivery());

            Api.apply("services: {near: {defaults: {retries: 1}}}");
            LinkProto.Delivery brief = agent.nextDelivery();
            assertThat(brief.getSnapshot().getHostsList()).isEmpty();
            assertThat(SnapshotWire.read(reader.snapshotOf(brief)))
                    .isEqualTo(policies.snapshot(policies.catalog(), "near", null, List.of()));

            Api.apply("services: {far: {layer: database, hosts: [moved.example]}}");
            assertThat(SnapshotWire.read(reader.snapshotOf(agent.nextDelivery()))
                            .hosts())
                    .containsEntry("moved.example", "far")
                    .doesNotContainKey("far.example");
        }
    }

    @Test
    void aTargetsOwnCeilingReachesItsCallers() throws Exception {
        Api.apply("services: {fragile: {asTarget: {maxRetries: 1}}}");
        try (TestAgent agent = TestAgent.of("fragile-caller", "a", new Declaration("fragile", null))) {
            assertThat(retries(agent.nextSnapshot(), "fragile")).isEqualTo(1);
            Api.apply("services: {fragile: {asTarget: {maxRetries: 0}}}");
            assertThat(retries(agent.nextSnapshot(), "fragile")).isZero();
        }
    }

    @Test
    void theListShowsWhatEachAgentHoldsAndWhatItRejected() throws Exception {
        try (TestAgent agent = TestAgent.of("choosy", "a")) {
            LinkProto.Delivery first = agent.nextDelivery();
            agent.answer(first, "");
            eventually(() ->
                    as(Role.ADMIN).get("/api/v1/agents?service=choosy").then().body("current", contains(true)));

            int revision = Api.apply("services: {choosy: {defaults: {retries: 1}}}");
            agent.answer(agent.nextDelivery(), "not understood");
            eventually(() -> as(Role.ADMIN)
                    .get("/api/v1/agents?service=choosy")
                    .then()
                    .body("[0].current", equalTo(false))
                    .body("[0].revision", equalTo((int) first.getRevision()))
                    .body("[0].rejection.revision", equalTo(revision))
                    .body("[0].rejection.cause", equalTo("not understood")));
        }
    }

    @Test
    void anAgentKnowsWhatOthersDiscoveredButItsOwnDeclarationsWin() throws Exception {
        try (TestAgent first = TestAgent.of("mixed", "a", new Declaration("ledger", Layer.DATABASE))) {
            first.nextSnapshot();
            try (TestAgent second = TestAgent.of("mixed", "b")) {
                assertThat(retries(second.nextSnapshot(), "ledger")).isZero();

                second.announce(new Declaration("ledger", Layer.SERVICE));
                assertThat(retries(second.nextSnapshot(), "ledger")).isEqualTo(2);

                second.announce(new Declaration("mail", null));
                Snapshot next = first.nextSnapshot();
                assertThat(next.routes()).containsKey("mail");
                assertThat(retries(next, "ledger")).isZero();
            }
        }
    }

    @Test
    void discoveredRoutesAreStoredUntilTheyAreForgotten() throws Exception {
        Declaration old = new Declaration("old-db", Layer.DATABASE);
        Declaration kept = new Declaration("kept", null);
        try (TestAgent agent = TestAgent.of("stored", "a", old, new Declaration("bad\nname", null))) {
            agent.nextDelivery();
        }
        eventually(() -> assertThat(fleet.connected("stored")).isEmpty());
        try (TestAgent agent = TestAgent.of("stored", "b", kept)) {
            eventually(() -> assertThat(store.load()
                            .getOrDefault("stored", Declared.NOTHING)
                            .targets()
                            .values())
                    .containsExactlyInAnyOrder(old, kept));

            as(Role.EDITOR).delete("/api/v1/discovered/stored").then().statusCode(204);
            eventually(() -> assertThat(store.load()
                            .getOrDefault("stored", Declared.NOTHING)
                            .targets()
                            .values())
                    .containsExactly(kept));
        }
    }

    @Test
    void aSlowReaderIsOwedOnlyTheLatestSnapshotAndOnlySoManyTargets() throws Exception {
        Declaration[] targets = IntStream.rangeClosed(0, Declared.MOST_TARGETS)
                .mapToObj(i -> new Declaration("x".repeat(190) + i, null))
                .toArray(Declaration[]::new);
        try (TestAgent slow = TestAgent.of("slow", "a", targets);
                TestAgent prompt = TestAgent.of("slow", "b", targets)) {
            assertThat(slow.nextSnapshot().routes()).hasSize(Declared.MOST_TARGETS);
            prompt.nextDelivery();
            slow.stopReading();
            int edits = 15;
            int last = 0;
            for (int edit = 1; edit <= edits; edit++) {
                last = Api.apply("services: {slow: {defaults: {retryWindow: " + edit + "m}}}");
                prompt.nextDelivery();
            }

            slow.readOn();
            int received = 1;
            while (slow.nextDelivery().getRevision() < last) {
                received++;
            }
            assertThat(received).isLessThan(edits / 2);
        } finally {
            eventually(() -> assertThat(fleet.connected("slow")).isEmpty());
            as(Role.ADMIN).delete("/api/v1/discovered/slow");
        }
    }

    @Test
    void aFloodIsSlowedButNotLostAndHeartbeatsConfirmIt() throws Exception {
        try (TestAgent agent = TestAgent.of("flood", "a")) {
            int reports = 2 * Inlet.MOST_MESSAGES_PER_TICK + 1;
            IntStream.rangeClosed(1, reports).forEach(sequence -> agent.report(sequence, Duration.ZERO));

            eventually(() -> {
                archive.save();
                // Or these quick ticks would pass for silence while the reports are still on the feed.
                agent.send(LinkProto.AgentMessage.newBuilder());
                fleet.tick();
                assertThat(agent.counted).isEqualTo(reports);
            });
        }
    }

    @Test
    void aSilentAgentIsDropped() throws Exception {
        try (TestAgent agent = TestAgent.of("silent", "a")) {
            agent.nextDelivery();
            IntStream.range(0, 16).forEach(second -> fleet.tick());

            assertThat(agent.end().getDescription()).contains("silent for 15 s");
            eventually(() -> assertThat(fleet.connected("silent")).isEmpty());
        }
    }

    @Test
    void anAgentWhoseSocketClosesWithoutAWordIsDroppedAtOnce() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket relay = new ServerSocket(0, 1, loopback);
                TestAgent agent = new TestAgent(Api.issueAgent("killed").getString("secret"), relay.getLocalPort())) {
            try (Socket near = relay.accept();
                    Socket far = new Socket(loopback, RestAssured.port)) {
                pipe(near, far);
                pipe(far, near);
                agent.hello("killed", "a").nextDelivery();
                assertThat(fleet.connected("killed")).hasSize(1);
            }
            await().atMost(LinkWire.SILENCE.dividedBy(2))
                    .until(() -> fleet.connected("killed").isEmpty());
        }
    }

    @Test
    void anInstanceThatReconnectsReplacesItsOldStream() throws Exception {
        try (TestAgent old = TestAgent.of("again", "a")) {
            old.nextDelivery();
            try (TestAgent renewed = TestAgent.of("again", "a")) {
                renewed.nextDelivery();

                assertThat(old.end().getCode()).isEqualTo(Code.ABORTED);
                assertThat(fleet.connected("again")).hasSize(1);
            }
        }
    }

    private static Code endOfHello(String token) throws Exception {
        try (TestAgent agent = new TestAgent(token).hello("guarded", "a")) {
            Code code = agent.end().getCode();
            assertThat(agent.deliveries).isEmpty();
            return code;
        }
    }

    private static int retries(Snapshot snapshot, String target) {
        return snapshot.routes().get(target).rule().policy().retries();
    }

    private static void pipe(Socket from, Socket to) {
        new Thread(() -> {
                    try {
                        from.getInputStream().transferTo(to.getOutputStream());
                    } catch (IOException closed) {
                        // The test cuts both sockets.
                    }
                })
                .start();
    }
}
