package io.reprise.server;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.stub.MetadataUtils;
import io.reprise.proto.LinkWire;
import io.reprise.proto.SampleWire;
import io.reprise.proto.SnapshotWire;
import io.reprise.proto.v1.AgentLinkGrpc;
import io.reprise.proto.v1.LinkProto;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.proto.v1.TelemetryProto;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Snapshot;
import io.reprise.telemetry.Sample;
import io.restassured.RestAssured;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** A plain gRPC client on a connection of its own, which says only what a test tells it to. */
public final class TestAgent implements AutoCloseable, ClientResponseObserver<AgentMessage, ServerMessage> {
    public final BlockingQueue<LinkProto.Delivery> deliveries = new LinkedBlockingQueue<>();
    public final BlockingQueue<LinkProto.Lease> leases = new LinkedBlockingQueue<>();
    public volatile long counted;

    private final CompletableFuture<Status> end = new CompletableFuture<>();
    private final ManagedChannel channel;
    private ClientCallStreamObserver<AgentMessage> call;
    private volatile boolean reading = true;

    public TestAgent(String token) {
        this(token, RestAssured.port);
    }

    public TestAgent(String token, int port) {
        channel = Grpc.newChannelBuilderForAddress("127.0.0.1", port, InsecureChannelCredentials.create())
                .build();
        Metadata headers = new Metadata();
        if (token != null) {
            headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
        }
        AgentLinkGrpc.newStub(channel)
                .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers))
                .connect(this);
    }

    /** An agent with a new token that has said hello. */
    public static TestAgent of(String service, String instance, Declaration... targets) {
        return new TestAgent(Api.issueAgent(service).getString("secret")).hello(service, instance, targets);
    }

    public TestAgent hello(String service, String instance, Declaration... targets) {
        return send(AgentMessage.newBuilder()
                .setHello(LinkProto.Hello.newBuilder()
                        .setService(service)
                        .setInstance(instance)
                        .addAllTargets(
                                Arrays.stream(targets).map(LinkWire::write).toList())));
    }

    public void announce(Declaration target) {
        send(AgentMessage.newBuilder()
                .setAnnouncement(LinkProto.Announcement.newBuilder().addTargets(LinkWire.write(target))));
    }

    public void answer(LinkProto.Delivery delivery, String rejection) {
        send(AgentMessage.newBuilder()
                .setAcknowledgement(LinkProto.Acknowledgement.newBuilder()
                        .setHash(delivery.getHash())
                        .setRejection(rejection)));
    }

    public void report(long sequence, Duration age, Sample... samples) {
        send(AgentMessage.newBuilder()
                .setReport(TelemetryProto.Report.newBuilder()
                        .setSequence(sequence)
                        .setAgeMs((int) age.toMillis())
                        .addAllSamples(
                                Arrays.stream(samples).map(SampleWire::write).toList())));
    }

    public TestAgent send(AgentMessage.Builder message) {
        call.onNext(message.build());
        return this;
    }

    public LinkProto.Delivery nextDelivery() throws InterruptedException {
        LinkProto.Delivery delivery = deliveries.poll(15, SECONDS);
        assertThat(delivery).as("a delivery; the stream's end is %s", end).isNotNull();
        return delivery;
    }

    public Snapshot nextSnapshot() throws InterruptedException {
        return SnapshotWire.read(nextDelivery().getSnapshot());
    }

    public Status end() throws Exception {
        return end.get(15, SECONDS);
    }

    /** It reads one more message, and then none. */
    public void stopReading() {
        reading = false;
    }

    public void readOn() {
        reading = true;
        call.request(1);
    }

    @Override
    public void beforeStart(ClientCallStreamObserver<AgentMessage> starting) {
        call = starting;
        call.disableAutoRequestWithInitial(1);
    }

    @Override
    public void onNext(ServerMessage message) {
        if (message.hasDelivery()) {
            deliveries.add(message.getDelivery());
        }
        leases.addAll(message.getLeases().getLeasesList());
        counted = Math.max(counted, message.getHeartbeat().getCounted());
        if (reading) {
            call.request(1);
        }
    }

    @Override
    public void onError(Throwable failure) {
        end.complete(Status.fromThrowable(failure));
    }

    @Override
    public void onCompleted() {
        end.complete(Status.OK);
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
