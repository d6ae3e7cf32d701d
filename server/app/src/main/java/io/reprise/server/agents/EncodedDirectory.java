package io.reprise.server.agents;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import io.reprise.proto.SnapshotWire;
import io.reprise.proto.v1.LinkProto;
import io.reprise.snapshot.Snapshot;
import java.util.Map;
import java.util.Set;

/**
 * The part of every snapshot that grows with the fleet, encoded once for all services.
 *
 * @param delivery a delivery that holds nothing else
 */
record EncodedDirectory(Set<String> entries, Map<String, String> hosts, ByteString delivery, HashCode hash) {
    static final EncodedDirectory EMPTY = of(Set.of(), Map.of());

    private static EncodedDirectory of(Set<String> entries, Map<String, String> hosts) {
        ByteString delivery = LinkProto.Delivery.newBuilder()
                .setSnapshot(SnapshotWire.writeDirectory(entries, hosts))
                .build()
                .toByteString();
        return new EncodedDirectory(
                entries, hosts, delivery, Hashing.sha256().hashBytes(delivery.asReadOnlyByteBuffer()));
    }

    /** This one if the snapshot has it, which is quick to tell since snapshots share their directory. */
    EncodedDirectory orThatOf(Snapshot snapshot) {
        boolean same = entries.equals(snapshot.entries()) && hosts.equals(snapshot.hosts());
        return same ? this : of(snapshot.entries(), snapshot.hosts());
    }
}
