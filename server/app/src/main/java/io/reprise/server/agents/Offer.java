package io.reprise.server.agents;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import io.reprise.proto.SnapshotWire;
import io.reprise.proto.v1.LinkProto.Delivery;
import io.reprise.proto.v1.LinkProto.ServerMessage;
import io.reprise.snapshot.Snapshot;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot ready to send, shared by all the agents it suits.
 *
 * @param targets of its routes
 * @param canary the one whose change it has, if any
 * @param brief the message for an agent that already has the directory
 */
record Offer(
        Set<String> targets,
        String hash,
        long revision,
        @Nullable Long canary,
        HashCode directory,
        ServerMessage whole,
        ServerMessage brief) {

    static Offer of(Snapshot snapshot, EncodedDirectory directory, long revision, @Nullable Long canary) {
        ByteString own = Delivery.newBuilder()
                .setSnapshot(SnapshotWire.writeWithoutDirectory(snapshot))
                .build()
                .toByteString();
        String hash = Hashing.sha256()
                .newHasher()
                .putBytes(own.asReadOnlyByteBuffer())
                .putBytes(directory.hash().asBytes())
                .hash()
                .toString();
        Delivery.Builder rest = Delivery.newBuilder().setHash(hash).setRevision(revision);
        // Protobuf reads two messages laid end to end as one that has the fields of both.
        ServerMessage whole = message(own.concat(rest.build().toByteString()).concat(directory.delivery()));
        ServerMessage brief =
                message(own.concat(rest.setSameDirectory(true).build().toByteString()));
        return new Offer(
                Set.copyOf(snapshot.routes().keySet()), hash, revision, canary, directory.hash(), whole, brief);
    }

    ServerMessage messageAfter(@Nullable Offer previous) {
        return previous != null && previous.directory.equals(directory) ? brief : whole;
    }

    /** As an unknown field the delivery is the same on the wire, but is encoded once and not for each agent. */
    private static ServerMessage message(ByteString delivery) {
        UnknownFieldSet.Field field =
                UnknownFieldSet.Field.newBuilder().addLengthDelimited(delivery).build();
        return ServerMessage.newBuilder()
                .setUnknownFields(UnknownFieldSet.newBuilder()
                        .addField(ServerMessage.DELIVERY_FIELD_NUMBER, field)
                        .build())
                .build();
    }
}
