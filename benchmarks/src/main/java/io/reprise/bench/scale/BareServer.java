package io.reprise.bench.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.grpc.Server;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.reprise.proto.v1.AgentLinkGrpc;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.Delivery;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.proto.v1.SnapshotProto.Snapshot;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The least that a fan-out can do: grpc-java on Netty, with no token, database or policy, and throwing reports away. It
 * prints its port. For each number on its input it sends every stream that many bytes, and prints a line once all have
 * answered.
 */
public final class BareServer extends AgentLinkGrpc.AgentLinkImplBase {
    private static final String HASH = "0".repeat(64);

    private final Queue<StreamObserver<ServerMessage>> streams = new ConcurrentLinkedQueue<>();
    private final AtomicInteger awaited = new AtomicInteger();

    private BareServer() {}

    public static void main(String[] args) throws IOException {
        BareServer service = new BareServer();
        Server server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .directExecutor()
                .addService(service)
                .build()
                .start();
        System.out.println(server.getPort());
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(bytes -> service.fanOut(Integer.parseInt(bytes)));
        System.exit(0);
    }

    private void fanOut(int bytes) {
        ServerMessage message = delivery(HASH, bytes - HASH.length());
        awaited.set(streams.size());
        streams.forEach(stream -> stream.onNext(message));
    }

    private static ServerMessage delivery(String hash, int padding) {
        Snapshot.Builder snapshot = Snapshot.newBuilder().setServiceBytes(ByteString.copyFrom(new byte[padding]));
        return ServerMessage.newBuilder()
                .setDelivery(Delivery.newBuilder().setSnapshot(snapshot).setHash(hash))
                .build();
    }

    @Override
    public StreamObserver<AgentMessage> connect(StreamObserver<ServerMessage> stream) {
        streams.add(stream);
        stream.onNext(delivery("first", 0));
        return new StreamObserver<>() {
            @Override
            public void onNext(AgentMessage message) {
                if (message.getAcknowledgement().getHash().equals(HASH) && awaited.decrementAndGet() == 0) {
                    System.out.println("acknowledged");
                }
            }

            @Override
            public void onError(Throwable gone) {}

            @Override
            public void onCompleted() {}
        };
    }
}
