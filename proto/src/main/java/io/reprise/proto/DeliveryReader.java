package io.reprise.proto;

import io.reprise.proto.v1.LinkProto;
import io.reprise.proto.v1.SnapshotProto;

/** Makes deliveries whole, putting back the directory that the server leaves out while it is unchanged. */
public final class DeliveryReader {
    private SnapshotProto.Snapshot directory = SnapshotProto.Snapshot.getDefaultInstance();

    /** Must be given every delivery in order, rejected ones too. */
    public SnapshotProto.Snapshot snapshotOf(LinkProto.Delivery delivery) {
        SnapshotProto.Snapshot sent = delivery.getSnapshot();
        if (delivery.getSameDirectory()) {
            return sent.toBuilder().mergeFrom(directory).build();
        }
        directory = SnapshotProto.Snapshot.newBuilder()
                .addAllEntries(sent.getEntriesList())
                .addAllHosts(sent.getHostsList())
                .build();
        return sent;
    }
}
