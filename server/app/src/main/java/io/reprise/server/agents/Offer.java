package io.reprise.server.agents;

import com.google.common.hash.Hashing;
import com.google.protobuf.UnknownFieldSet;
import io.reprise.proto.SnapshotWire;
import io.reprise.proto.v1.LinkProto;
import io.reprise.proto.v1.SnapshotProto;
import io.reprise.snapshot.Snapshot;

/** A snapshot ready to send, shared by all the agents it suits. */
record Offer(Snapshot snapshot, String hash, long revision, LinkProto.ServerMessage message) {

    static Offer of(Snapshot snapshot, long revision) {
        SnapshotProto.Snapshot wire = SnapshotWire.write(snapshot);
        String hash = Hashing.sha256().hashBytes(wire.toByteArray()).toString();
        LinkProto.Delivery delivery = LinkProto.Delivery.newBuilder()
                .setSnapshot(wire)
                .setHash(hash)
                .setRevision(revision)
                .build();
        // As an unknown field the delivery is the same on the wire, but is encoded once and not for each agent.
        UnknownFieldSet encoded = UnknownFieldSet.newBuilder()
                .addField(
                        LinkProto.ServerMessage.DELIVERY_FIELD_NUMBER,
                        UnknownFieldSet.Field.newBuilder()
                                .addLengthDelimited(delivery.toByteString())
                                .build())
                .build();
        return new Offer(
                snapshot,
                hash,
                revision,
                LinkProto.ServerMessage.newBuilder().setUnknownFields(encoded).build());
    }
}
