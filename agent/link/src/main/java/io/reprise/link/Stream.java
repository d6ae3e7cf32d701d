package io.reprise.link;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.reprise.proto.v1.AgentLinkGrpc;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.Heartbeat;
import io.reprise.proto.v1.LinkProto.Hello;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.time.Timekeeper;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * One gRPC stream and its heartbeats. It has a channel of its own, so each try resolves the server's name again and
 * gRPC adds no backoff to ours. On the link's thread.
 */
final class Stream extends ClientCall.Listener<ServerMessage> {
    private static final int LARGEST_SNAPSHOT_BYTES = 16 << 20;
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    /** Each stream needs a reader, and now and then a writer or a name lookup. */
    private static final Executor IO = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            2,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            task -> LinkThread.daemon(task, "reprise-io"));

    final ServerAddress node;
    final String token;
    final Hello hello;

    private final LinkThread thread;
    private final Listener listener;
    private final Timekeeper time = Timekeeper.system();
    private final ManagedChannel channel;
    private final ClientCall<AgentMessage, ServerMessage> call;
    private final long openedAt = time.nanos();

    private @Nullable Future<?> watch;
    private long lastSent;
    private long lastHeard;
    private boolean shookHands;
    private boolean answered;
    private boolean finished;
    private boolean aborted;

    interface Listener {
        void onMessage(Stream from, ServerMessage message);

        void onReady();

        /** Again and again, until the server is heard or given up. */
        void onOverdue(Stream quiet);

        void onEnd(Stream ended, String why);
    }

    Stream(
            ServerAddress node,
            @Nullable SSLContext tls,
            String token,
            Hello hello,
            LinkThread thread,
            Listener listener) {
        this.node = node;
        this.token = token;
        this.hello = hello;
        this.thread = thread;
        this.listener = listener;
        channel = channelTo(node, tls, thread);
        call = channel.newCall(AgentLinkGrpc.getConnectMethod(), CallOptions.DEFAULT);
    }

    /** Loads gRPC's classes while the link's thread is busy with the disk. A channel with no call never connects. */
    static void warmUp(ServerAddress node, LinkThread thread) {
        IO.execute(() -> {
            try {
                channelTo(node, null, thread).shutdownNow();
            } catch (RuntimeException | LinkageError e) {
                // The first stream meets it too, and reports it.
            }
        });
    }

    private static ManagedChannel channelTo(ServerAddress node, @Nullable SSLContext tls, LinkThread thread) {
        return secured(OkHttpChannelBuilder.forAddress(node.host(), node.port()), tls)
                .executor(thread)
                .scheduledExecutorService(thread.timers())
                .transportExecutor(IO)
                .offloadExecutor(IO)
                .disableRetry()
                .disableServiceConfigLookUp()
                .maxInboundMessageSize(LARGEST_SNAPSHOT_BYTES)
                .build();
    }

    /** gRPC checks the host's name. Left to itself it would offer TLS 1.2 alone, so it gets the JVM's versions. */
    private static OkHttpChannelBuilder secured(OkHttpChannelBuilder builder, @Nullable SSLContext tls) {
        if (tls == null) {
            return builder.usePlaintext();
        }
        SSLParameters offered = tls.getDefaultSSLParameters();
        return builder.sslSocketFactory(tls.getSocketFactory())
                .tlsConnectionSpec(offered.getProtocols(), offered.getCipherSuites());
    }

    void open(Timing timing, long handshakeNanos) {
        Metadata headers = new Metadata();
        headers.put(AUTHORIZATION, "Bearer " + token);
        call.start(this, headers);
        call.request(1);
        send(AgentMessage.newBuilder().setHello(hello));
        lastHeard = time.nanos();
        keepWatch(timing);
        Future<?> unused = thread.schedule(handshakeNanos, () -> {
            if (!aborted && !shookHands && !answered) {
                listener.onEnd(
                        this, "it took no connection in " + TimeUnit.NANOSECONDS.toMillis(handshakeNanos) + " ms");
            }
        });
    }

    boolean hasAnswered() {
        return answered;
    }

    long ageNanos() {
        return time.nanos() - openedAt;
    }

    /** Whether more can be sent without piling up in memory. */
    boolean isReady() {
        return !finished && call.isReady();
    }

    void send(AgentMessage.Builder message) {
        if (!finished) {
            call.sendMessage(message.build());
            lastSent = time.nanos();
        }
    }

    /** Says that nothing more will be sent. The server then ends the stream. */
    void finish() {
        finished = true;
        call.halfClose();
    }

    /** The listener hears nothing after this. */
    void abort() {
        aborted = true;
        finished = true;
        if (watch != null) {
            watch.cancel(false);
        }
        channel.shutdownNow();
    }

    /** TCP alone never notices a server that vanished without closing the connection. */
    private void keepWatch(Timing timing) {
        long now = time.nanos();
        long pace = timing.heartbeat().toNanos() / 2;
        if (now - lastHeard > timing.silence().toNanos()) {
            listener.onEnd(this, "it has been silent for " + timing.silence().toSeconds() + " s");
            return;
        }
        if (now - lastSent >= pace && isReady()) {
            send(AgentMessage.newBuilder().setHeartbeat(Heartbeat.getDefaultInstance()));
        }
        long untilOverdue = lastHeard + timing.overdue().toNanos() - now;
        watch = thread.schedule(untilOverdue > 0 ? Math.min(pace, untilOverdue) : pace, () -> keepWatch(timing));
        if (untilOverdue <= 0) {
            listener.onOverdue(this);
        }
    }

    @Override
    public void onMessage(ServerMessage message) {
        if (!aborted) {
            lastHeard = time.nanos();
            answered = true;
            listener.onMessage(this, message);
            call.request(1);
        }
    }

    @Override
    public void onReady() {
        if (!aborted) {
            shookHands = true;
            listener.onReady();
        }
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
        if (!aborted) {
            Throwable cause = status.getCause();
            String detail = cause != null ? cause.toString() : status.getDescription();
            listener.onEnd(
                    this,
                    status.isOk() ? "it ended the stream" : status.getCode() + (detail == null ? "" : ", " + detail));
        }
    }
}
