package io.reprise.server.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grpc.Status.Code;
import io.quarkus.test.junit.QuarkusMock;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.proto.v1.LinkProto;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.TelemetryProto;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.restassured.path.json.JsonPath;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StreamLimitsTest {
    @Inject
    LargeMessages memory;

    @Inject
    Fleet fleet;

    private static AgentMessage.Builder ofBytes(int length) {
        return AgentMessage.newBuilder()
                .setAcknowledgement(LinkProto.Acknowledgement.newBuilder().setHash("x".repeat(length - 10)));
    }

    private static AgentMessage.Builder report(int samples, int counts) {
        TelemetryProto.Sample sample = TelemetryProto.Sample.newBuilder()
                .addAllCounts(Collections.nCopies(counts, TelemetryProto.Count.getDefaultInstance()))
                .build();
        return AgentMessage.newBuilder()
                .setReport(TelemetryProto.Report.newBuilder().addAllSamples(Collections.nCopies(samples, sample)));
    }

    private static void assertRefused(AgentMessage.Builder message, String limit) throws Exception {
        try (TestAgent agent = TestAgent.of("oversized", "a").send(message)) {
            assertThat(agent.end().getCode()).isEqualTo(Code.RESOURCE_EXHAUSTED);
            assertThat(agent.end().getDescription()).contains(limit);
        }
    }

    @Test
    void aMessageOverALimitEndsItsStreamAndSaysWhich() throws Exception {
        assertRefused(ofBytes(AgentMessages.LARGEST + 1), "4 MiB");
        assertRefused(report(AgentMessages.MOST_ITEMS + 1, 0), "10000 samples");
        assertRefused(report(1, AgentMessages.MOST_PARTS), "300000 parts");
    }

    @Test
    void aTokenAtItsCapIsRefusedAnotherStreamAndOthersAreNot() throws Exception {
        QuarkusMock.installMockForType(
                new StreamCaps() {
                    @Override
                    int perToken() {
                        return 1;
                    }
                },
                StreamCaps.class);
        String secret = Api.issueAgent("capped").getString("secret");
        try (TestAgent first = new TestAgent(secret).hello("capped", "a")) {
            first.nextDelivery();
            try (TestAgent second = new TestAgent(secret).hello("capped", "b");
                    TestAgent other = TestAgent.of("capped", "c")) {
                assertThat(second.end().getCode()).isEqualTo(Code.RESOURCE_EXHAUSTED);
                assertThat(second.end().getDescription()).contains("This token has its limit of 1 ");
                other.nextDelivery();
            }
        }
    }

    @Test
    void aFullServerRefusesAnyStream() throws Exception {
        try (TestAgent first = TestAgent.of("full", "a")) {
            first.nextDelivery();
            QuarkusMock.installMockForType(
                    new StreamCaps() {
                        @Override
                        int inAll() {
                            return 1;
                        }
                    },
                    StreamCaps.class);
            try (TestAgent second = TestAgent.of("full", "b")) {
                assertThat(second.end().getCode()).isEqualTo(Code.RESOURCE_EXHAUSTED);
                assertThat(second.end().getDescription()).contains("The server has its limit of 1 ");
            }
        }
    }

    @Test
    void theLargestMessagesTakeTurnsAndGiveTheirMemoryBack() throws Exception {
        JsonPath token = Api.issueAgent("largest");
        AgentMessage.Builder largest = ofBytes(AgentMessages.LARGEST);
        assertThat(largest.build().getSerializedSize()).isEqualTo(AgentMessages.LARGEST);
        List<TestAgent> agents = IntStream.range(0, 4)
                .mapToObj(i -> new TestAgent(token.getString("secret"))
                        .hello("largest", "i" + i)
                        .send(largest)
                        .send(AgentMessage.newBuilder())
                        .hello("largest", "again"))
                .toList();

        for (TestAgent agent : agents) {
            assertThat(agent.end().getDescription())
                    .as("it is read on to the second Hello")
                    .contains("one Hello");
            agent.close();
        }
        UUID id = UUID.fromString(token.getString("token.id"));
        CompletableFuture<Void> allFree = new CompletableFuture<>();
        memory.reserve(id, AgentMessages.LARGEST, () -> allFree.complete(null));
        assertThat(allFree).succeedsWithin(Duration.ofSeconds(10));
        memory.release(id, AgentMessages.LARGEST);
    }

    @Test
    void aStreamThatWaitsForRoomIsNotTakenForSilent() throws Exception {
        JsonPath token = Api.issueAgent("roomless");
        UUID id = UUID.fromString(token.getString("token.id"));
        memory.reserve(id, AgentMessages.LARGEST, () -> {});
        try (TestAgent agent = new TestAgent(token.getString("secret")).hello("roomless", "a")) {
            agent.nextDelivery();
            agent.send(AgentMessage.newBuilder()
                    .setAcknowledgement(LinkProto.Acknowledgement.newBuilder().setRejection("x".repeat(100_000))));
            await().until(() -> memory.isAwaitedBy(id));
            IntStream.range(0, 20).forEach(second -> fleet.tick());

            memory.release(id, AgentMessages.LARGEST);
            agent.hello("roomless", "again");
            assertThat(agent.end().getDescription()).contains("one Hello");
        }
    }
}
