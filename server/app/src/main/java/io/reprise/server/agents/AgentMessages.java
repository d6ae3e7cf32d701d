package io.reprise.server.agents;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.WireFormat;
import io.grpc.Status;
import io.grpc.StatusException;
import io.reprise.proto.v1.LinkProto.AgentMessage;
import java.io.IOException;

/** Reads what an agent sends, within limits on its size both as bytes and as objects. */
final class AgentMessages {
    static final int LARGEST = 4 << 20;

    /** More than an agent keeps in its whole backlog. */
    static final int MOST_ITEMS = 10_000;

    /** An empty part is two bytes to send and dozens to hold, so the limit on bytes does not bound memory. */
    static final int MOST_PARTS = 300_000;

    private AgentMessages() {}

    static AgentMessage parse(byte[] bytes) throws StatusException {
        AgentMessage message;
        try {
            if (bytes.length > MOST_PARTS
                    && parts(CodedInputStream.newInstance(bytes), AgentMessage.getDescriptor()) > MOST_PARTS) {
                throw tooLarge(MOST_PARTS + " parts");
            }
            message = DiscardUnknownFieldsParser.wrap(AgentMessage.parser()).parseFrom(bytes);
        } catch (IOException e) {
            throw Status.INVALID_ARGUMENT
                    .withDescription("A message cannot be read.")
                    .withCause(e)
                    .asException();
        }
        if (items(message) > MOST_ITEMS) {
            throw tooLarge(MOST_ITEMS + " samples or targets");
        }
        return message;
    }

    /** Its samples or declared targets, by which the work of taking it in is measured. */
    static int items(AgentMessage message) {
        return message.getReport().getSamplesCount()
                + message.getHello().getTargetsCount()
                + message.getAnnouncement().getTargetsCount();
    }

    static StatusException tooLarge(String limit) {
        return Status.RESOURCE_EXHAUSTED
                .withDescription("A message may hold at most " + limit + ".")
                .asException();
    }

    /** Counts the nested messages and unknown fields without making them. No type of the contract holds itself. */
    private static int parts(CodedInputStream in, Descriptor type) throws IOException {
        int parts = 0;
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
            if (field != null
                    && field.getType() == FieldDescriptor.Type.MESSAGE
                    && WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
                int outer = in.pushLimit(in.readRawVarint32());
                parts += 1 + parts(in, field.getMessageType());
                in.popLimit(outer);
            } else {
                parts += field == null ? 1 : 0;
                in.skipField(tag);
            }
        }
        return parts;
    }
}
