package io.reprise.link;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.reprise.proto.v1.AgentLinkGrpc;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.Heartbeat;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.time.Timekeeper;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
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

    private final String token;
    private final LinkThread thread;
    private final Timing timing;
    private final Listener listener;
    private final Timekeeper time = Timekeeper.system();
    private final ManagedChannel channel;
    private final ClientCall<AgentMessage, ServerMessage> call;

    private @Nullable Future<?> watch;
    private long lastSent;
    private long lastHeard;
    private boolean finished;
    private boolean aborted;

    interface Listener {
        void onMessage(ServerMessage message);

        void onReady();

        void onEnd(String why);
    }

    Stream(ServerAddress server, String token, LinkThread thread, Timing timing, Listener listener) {
        this.token = token;
        this.thread = thread;
        this.timing = timing;
        this.listener = listener;
        channel = OkHttpChannelBuilder.forAddress(
                        server.host(),
                        server.port(),
                        server.tls() ? TlsChannelCredentials.create() : InsecureChannelCredentials.create())
                .executor(thread)
                .scheduledExecutorService(thread.timers())
                .transportExecutor(IO)
                .offloadExecutor(IO)
                .disableRetry()
                .disableServiceConfigLookUp()
                .maxInboundMessageSize(LARGEST_SNAPSHOT_BYTES)
                .build();
        call = channel.newCall(AgentLinkGrpc.getConnectMethod(), CallOptions.DEFAULT);
    }

    void open() {
        Metadata headers = new Metadata();
        headers.put(AUTHORIZATION, "Bearer " + token);
        call.start(this, headers);
        call.request(1);
        lastHeard = time.nanos();
        lastSent = lastHeard;
        keepWatch();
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
    private void keepWatch() {
        long now = time.nanos();
        long pace = timing.heartbeat().toNanos() / 2;
        if (now - lastHeard > timing.silence().toNanos()) {
            listener.onEnd("it has been silent for " + timing.silence().toSeconds() + " s");
            return;
        }
        if (now - lastSent >= pace && isReady()) {
            send(AgentMessage.newBuilder().setHeartbeat(Heartbeat.getDefaultInstance()));
        }
        watch = thread.schedule(pace, this::keepWatch);
    }

    @Override
    public void onMessage(ServerMessage message) {
        if (!aborted) {
            lastHeard = time.nanos();
            listener.onMessage(message);
            call.request(1);
        }
    }

    @Override
    public void onReady() {
        if (!aborted) {
            listener.onReady();
        }
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
        if (!aborted) {
            Throwable cause = status.getCause();
            String detail = cause != null ? cause.toString() : status.getDescription();
            listener.onEnd(
                    status.isOk() ? "it ended the stream" : status.getCode() + (detail == null ? "" : ", " + detail));
        }
    }
}
