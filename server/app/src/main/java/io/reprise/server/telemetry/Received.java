package io.reprise.server.telemetry;

import io.reprise.proto.v1.TelemetryProto;
import io.reprise.server.cluster.Codec;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Instant;

/** A report on its way from the node that its agent sent it to. */
record Received(String service, String instance, Instant at, TelemetryProto.Report wire) {
    static final Codec<Received> CODEC = new Codec<>() {
        @Override
        public void write(Received item, DataOutputStream out) throws IOException {
            out.writeUTF(item.service);
            out.writeUTF(item.instance);
            out.writeLong(item.at.toEpochMilli());
            item.wire.writeTo(out);
        }

        @Override
        public Received read(DataInputStream in) throws IOException {
            return new Received(
                    in.readUTF(),
                    in.readUTF(),
                    Instant.ofEpochMilli(in.readLong()),
                    TelemetryProto.Report.parseFrom(in));
        }
    };
}
