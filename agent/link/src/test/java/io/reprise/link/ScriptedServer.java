package io.reprise.link;

import static org.awaitility.Awaitility.await;

import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.okhttp.OkHttpServerBuilder;
import io.grpc.stub.StreamObserver;
import io.reprise.proto.v1.AgentLinkGrpc;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.Delivery;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.proto.v1.SnapshotProto;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A real gRPC server on loopback that says only what a test tells it to. */
final class ScriptedServer extends AgentLinkGrpc.AgentLinkImplBase implements AutoCloseable {
    private final BlockingQueue<Agent> agents = new LinkedBlockingQueue<>();
    private final Server server;
    final URI url;

    ScriptedServer() {
        try {
            server = OkHttpServerBuilder.forPort(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                            InsecureServerCredentials.create())
                    .addService(this)
                    .build()
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        url = URI.create("http://localhost:" + server.getPort());
    }

    @Override
    public StreamObserver<AgentMessage> connect(StreamObserver<ServerMessage> out) {
        Agent agent = new Agent(out);
        agents.add(agent);
        return agent;
    }

    Agent accept() throws InterruptedException {
        return Objects.requireNonNull(agents.poll(20, TimeUnit.SECONDS), "no agent connected");
    }

    @Override
    public void close() {
        server.shutdownNow();
        await().until(server::isTerminated);
    }

    static final class Agent implements StreamObserver<AgentMessage> {
        final StreamObserver<ServerMessage> out;
        final long openedAt = System.nanoTime();
        private final BlockingQueue<AgentMessage> heard = new LinkedBlockingQueue<>();

        Agent(StreamObserver<ServerMessage> out) {
            this.out = out;
        }

        /** The next message of a kind, passing over any others. */
        AgentMessage next(AgentMessage.KindCase kind) throws InterruptedException {
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
            while (true) {
                AgentMessage message = heard.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (Objects.requireNonNull(message, "no " + kind).getKindCase() == kind) {
                    return message;
                }
            }
        }

        /** Sends a snapshot and returns the agent's rejection, which is empty if it accepted. */
        String deliver(SnapshotProto.Snapshot snapshot) throws InterruptedException {
            out.onNext(ServerMessage.newBuilder()
                    .setDelivery(Delivery.newBuilder()
                            .setSnapshot(snapshot)
                            .setHash("h")
                            .setRevision(7))
                    .build());
            return next(AgentMessage.KindCase.ACKNOWLEDGEMENT)
                    .getAcknowledgement()
                    .getRejection();
        }

        @Override
        public void onNext(AgentMessage message) {
            heard.add(message);
        }

        @Override
        public void onError(Throwable error) {}

        @Override
        public void onCompleted() {
            out.onCompleted();
        }
    }
}
