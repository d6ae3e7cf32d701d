package io.reprise.link;

import static org.awaitility.Awaitility.await;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerCredentials;
import io.grpc.ServerInterceptor;
import io.grpc.TlsServerCredentials;
import io.grpc.okhttp.OkHttpServerBuilder;
import io.grpc.stub.StreamObserver;
import io.reprise.proto.v1.AgentLinkGrpc;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.Delivery;
import io.reprise.proto.v1.LinkProto.Heartbeat;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.proto.v1.SnapshotProto;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManager;

/** A real gRPC server on loopback that says only what a test tells it to. */
final class ScriptedServer extends AgentLinkGrpc.AgentLinkImplBase implements ServerInterceptor, AutoCloseable {
    private static final Context.Key<String> AUTHORIZATION = Context.key("authorization");

    private final BlockingQueue<Agent> agents = new LinkedBlockingQueue<>();
    private final Server server;
    final URI url;

    ScriptedServer() {
        this(InsecureServerCredentials.create());
    }

    ScriptedServer(Identity identity) {
        this(TlsServerCredentials.newBuilder()
                .keyManager(identity.keys().toArray(KeyManager[]::new))
                .build());
    }

    private ScriptedServer(ServerCredentials credentials) {
        try {
            server = OkHttpServerBuilder.forPort(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), credentials)
                    .intercept(this)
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

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        String sent = headers.get(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER));
        return Contexts.interceptCall(Context.current().withValue(AUTHORIZATION, sent), call, headers, next);
    }

    boolean hasCaller() {
        return !agents.isEmpty();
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
        final String authorization = AUTHORIZATION.get();
        final CountDownLatch ended = new CountDownLatch(1);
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

        void send(SnapshotProto.Snapshot snapshot, long revision) {
            out.onNext(ServerMessage.newBuilder()
                    .setDelivery(Delivery.newBuilder()
                            .setSnapshot(snapshot)
                            .setHash("h")
                            .setRevision(revision))
                    .build());
        }

        void confirm(long counted) {
            out.onNext(ServerMessage.newBuilder()
                    .setHeartbeat(Heartbeat.newBuilder().setCounted(counted))
                    .build());
        }

        /** Sends a snapshot and returns the agent's rejection, which is empty if it accepted. */
        String deliver(SnapshotProto.Snapshot snapshot) throws InterruptedException {
            send(snapshot, 7);
            return next(AgentMessage.KindCase.ACKNOWLEDGEMENT)
                    .getAcknowledgement()
                    .getRejection();
        }

        @Override
        public void onNext(AgentMessage message) {
            heard.add(message);
        }

        @Override
        public void onError(Throwable error) {
            ended.countDown();
        }

        @Override
        public void onCompleted() {
            out.onCompleted();
        }
    }
}
