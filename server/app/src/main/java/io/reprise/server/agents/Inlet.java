package io.reprise.server.agents;

import static java.util.Objects.requireNonNull;

import io.grpc.Status;
import io.grpc.StatusException;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.parsetools.RecordParser;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one stream's messages no faster than its allowance and its token's {@link Share}, on its event loop. What is not
 * read stays with the agent, under HTTP/2's flow control. It takes the request over from the gRPC server, which would read
 * ahead by 16 messages of any size, for a stranger too, and would not say why it refuses one.
 */
final class Inlet {
    /** These leave room for a backlog of reports. Past one, the stream is not read until a later tick. */
    static final int MOST_MESSAGES_PER_TICK = 200;

    private static final int MOST_BYTES_PER_TICK = AgentMessages.LARGEST;
    private static final int MOST_ITEMS_AT_ONCE = AgentMessages.MOST_ITEMS;

    /** More than the series that an agent tells apart. */
    private static final int ITEMS_PER_TICK = 5_000;

    /** A flag for compression, then the length. */
    private static final int PREFIX = 5;

    private static final int SMALL = 64 << 10;

    /** After these a wait for memory counts as silence, or the streams of a lost network would each take their turn. */
    private static final int MOST_TICKS_AWAITING_ROOM = 45;

    private final HttpServerRequest request;
    private final Line line;
    private final LargeMessages memory;
    private final RecordParser records;
    private Runnable release = () -> {};
    private @Nullable Reader reader;

    /** Of the message that is expected, or 0 if its prefix is. */
    private int length;

    /** A message that has arrived and waits for its token's share. */
    private @Nullable Buffer arrived;

    /** Gives up the place in the queue for memory, while it has one. */
    private @Nullable Runnable withdraw;

    private int ticksAwaitingRoom;
    private boolean greeted;
    private int messages;
    private int items;
    private int bytes;

    Inlet(HttpServerRequest request, Line line, LargeMessages memory) {
        this.request = request;
        this.line = line;
        this.memory = memory;
        request.pause();
        records = RecordParser.newFixed(PREFIX, request).pause();
        records.exceptionHandler(reset -> line.close(Status.CANCELLED))
                .endHandler(ended -> line.close(Status.OK))
                .handler(this::read);
        line.whenClosed(() -> line.run(this::discard));
    }

    /** Nothing is read before this. */
    void start(UUID token, Share share, Consumer<AgentMessage> receiver) {
        reader = new Reader(token, share, receiver);
        records.fetch(1);
    }

    /** Once a second. */
    void tick() {
        boolean heldBack = isSpent();
        ticksAwaitingRoom = withdraw == null ? 0 : ticksAwaitingRoom + 1;
        messages = 0;
        items = Math.max(0, items - ITEMS_PER_TICK);
        bytes = 0;
        if (heldBack && !isSpent() && line.isOpen()) {
            records.fetch(1);
        }
    }

    /** Whether the agent has spoken, and it is the server that has yet to listen. */
    boolean isWaiting() {
        return arrived != null || (withdraw != null && ticksAwaitingRoom < MOST_TICKS_AWAITING_ROOM);
    }

    private boolean isSpent() {
        return messages >= MOST_MESSAGES_PER_TICK || items >= MOST_ITEMS_AT_ONCE || bytes >= MOST_BYTES_PER_TICK;
    }

    private void read(Buffer record) {
        // The last record of a stream that was cut off is short.
        if (!line.isOpen() || record.length() < (length == 0 ? PREFIX : length)) {
            return;
        }
        try {
            if (length > 0) {
                deliverInTurn(record);
            } else if (record.getByte(0) != 0) {
                line.close(Status.UNIMPLEMENTED.withDescription("Messages must not be compressed."));
            } else if (record.getUnsignedInt(1) > AgentMessages.LARGEST) {
                throw AgentMessages.tooLarge((AgentMessages.LARGEST >> 20) + " MiB");
            } else if (record.getInt(1) == 0) {
                deliverInTurn(Buffer.buffer(0));
            } else {
                length = record.getInt(1);
                records.fixedSizeMode(length);
                readWhenThereIsRoom();
            }
        } catch (StatusException refusal) {
            line.close(refusal.getStatus());
        }
    }

    private void readWhenThereIsRoom() {
        if (length <= SMALL) {
            records.fetch(1);
            return;
        }
        UUID token = requireNonNull(reader).token();
        int needed = length;
        withdraw = memory.reserve(
                token,
                needed,
                () -> line.run(() -> {
                    withdraw = null;
                    release = () -> memory.release(token, needed);
                    if (line.isOpen()) {
                        records.fetch(1);
                    } else {
                        releaseMemory();
                    }
                }));
    }

    private void deliverInTurn(Buffer message) {
        arrived = message;
        Runnable work = () -> {
            Buffer whole = arrived;
            arrived = null;
            try {
                if (whole != null && line.isOpen()) {
                    deliver(whole.getBytes());
                }
            } catch (StatusException refusal) {
                line.close(refusal.getStatus());
            }
        };
        Share share = requireNonNull(reader).share();
        if (greeted) {
            share.run(work);
        } else {
            greeted = true;
            share.greet(work);
        }
    }

    private void deliver(byte[] whole) throws StatusException {
        AgentMessage message = AgentMessages.parse(whole);
        requireNonNull(reader).receiver().accept(message);
        releaseMemory();
        length = 0;
        records.fixedSizeMode(PREFIX);
        messages++;
        items += AgentMessages.items(message);
        bytes += whole.length;
        if (!isSpent()) {
            records.fetch(1);
        }
    }

    private void releaseMemory() {
        release.run();
        release = () -> {};
    }

    /** Bytes left unread would hold up the other streams of a connection. */
    private void discard() {
        arrived = null;
        if (withdraw != null) {
            withdraw.run();
        }
        releaseMemory();
        if (!request.isEnded()) {
            request.handler(ignored -> {}).endHandler(null).exceptionHandler(ignored -> {});
            request.resume();
        }
    }

    private record Reader(UUID token, Share share, Consumer<AgentMessage> receiver) {}
}
