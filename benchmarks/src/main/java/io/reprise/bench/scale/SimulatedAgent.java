package io.reprise.bench.scale;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2ConnectionHandlerBuilder;
import io.netty.handler.codec.http2.Http2FrameAdapter;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2Stream;
import io.reprise.proto.v1.AgentLinkGrpc;
import io.reprise.proto.v1.LinkProto.Acknowledgement;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.reprise.proto.v1.LinkProto.Delivery;
import io.reprise.proto.v1.LinkProto.Hello;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.proto.v1.TelemetryProto.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An agent's stream, on a connection of its own. It acknowledges each snapshot without reading it, since the real agents
 * would each have a machine for that. Confined to its event loop.
 */
final class SimulatedAgent extends Http2FrameAdapter {
    private static final int STREAM = 3;
    private static final int PREFIX = 5;

    interface Listener {
        void acknowledged(int deliveryBytes);

        void failed(String why);
    }

    final Http2ConnectionHandler connection = new Http2ConnectionHandlerBuilder()
            .server(false)
            .gracefulShutdownTimeoutMillis(0)
            .frameListener(this)
            .build();

    private final Hello hello;
    private final String token;
    private final Listener listener;
    private final ByteBuf unread = Unpooled.buffer();
    private @Nullable ChannelHandlerContext channel;
    private long sequence;

    SimulatedAgent(Hello hello, String token, Listener listener) {
        this.hello = hello;
        this.token = token;
        this.listener = listener;
    }

    /** @param samples a report that holds nothing else */
    void report(ByteString samples, Duration age) {
        Report head = Report.newBuilder()
                .setSequence(++sequence)
                .setAgeMs((int) age.toMillis())
                .build();
        send(AgentMessage.REPORT_FIELD_NUMBER, head.toByteString().concat(samples));
    }

    /** Whether the server has yet to make room for what was last sent. */
    boolean isHeldBack() {
        Http2Stream stream = connection.connection().stream(STREAM);
        return stream != null && connection.encoder().flowController().hasFlowControlled(stream);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
    public void onSettingsRead(ChannelHandlerContext context, Http2Settings settings) {
        if (channel == null) {
            channel = context;
            Http2Headers headers = new DefaultHttp2Headers()
                    .method("POST")
                    .scheme("http")
                    .authority("127.0.0.1")
                    .path("/" + AgentLinkGrpc.getConnectMethod().getFullMethodName())
                    .add("content-type", "application/grpc")
                    .add("te", "trailers")
                    .add("authorization", "Bearer " + token);
            connection.encoder().writeHeaders(context, STREAM, headers, 0, false, context.newPromise());
            send(AgentMessage.HELLO_FIELD_NUMBER, hello.toByteString());
        }
    }

    @Override
    public void onHeadersRead(
            ChannelHandlerContext context,
            int stream,
            Http2Headers headers,
            int dependency,
            short weight,
            boolean exclusive,
            int padding,
            boolean last) {
        if (last) {
            listener.failed("A stream was ended: " + headers);
        }
    }

    @Override
    public int onDataRead(ChannelHandlerContext context, int stream, ByteBuf data, int padding, boolean last) {
        int taken = data.readableBytes() + padding;
        unread.writeBytes(data);
        while (unread.readableBytes() >= PREFIX
                && unread.readableBytes() >= PREFIX + unread.getInt(unread.readerIndex() + 1)) {
            int length = unread.skipBytes(1).readInt();
            receive(unread.readSlice(length).nioBuffer());
        }
        // Or each agent would keep room for its first snapshot, which names every service.
        if (!unread.isReadable()) {
            unread.clear().capacity(0);
        }
        return taken;
    }

    private void receive(ByteBuffer message) {
        try {
            CodedInputStream in = CodedInputStream.newInstance(message);
            if (WireFormat.getTagFieldNumber(in.readTag()) != ServerMessage.DELIVERY_FIELD_NUMBER) {
                return;
            }
            int length = in.readRawVarint32();
            for (int tag = in.readTag(); WireFormat.getTagFieldNumber(tag) != Delivery.HASH_FIELD_NUMBER; ) {
                in.skipField(tag);
                tag = in.readTag();
            }
            Acknowledgement answer =
                    Acknowledgement.newBuilder().setHash(in.readString()).build();
            send(AgentMessage.ACKNOWLEDGEMENT_FIELD_NUMBER, answer.toByteString());
            listener.acknowledged(length);
        } catch (IOException e) {
            listener.failed("A message cannot be read: " + e);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
    private void send(int field, ByteString content) {
        int length = CodedOutputStream.computeBytesSize(field, content);
        byte[] framed = new byte[PREFIX + length];
        try {
            CodedOutputStream.newInstance(framed, PREFIX, length).writeBytes(field, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ChannelHandlerContext context = requireNonNull(channel);
        ByteBuf data = Unpooled.wrappedBuffer(framed).setInt(1, length);
        connection.encoder().writeData(context, STREAM, data, 0, false, context.newPromise());
        connection.flush(context);
    }
}
