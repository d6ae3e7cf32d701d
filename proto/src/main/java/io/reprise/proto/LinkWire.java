package io.reprise.proto;

import io.reprise.policy.Layer;
import io.reprise.proto.v1.LinkProto;
import io.reprise.proto.v1.SnapshotProto;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Lease;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The stream's timing, and its small messages to and from their wire forms. */
public final class LinkWire {
    /** Each side sends something at least this often. */
    public static final Duration HEARTBEAT = Duration.ofSeconds(5);

    /** Each side gives the other up after this much silence. */
    public static final Duration SILENCE = Duration.ofSeconds(15);

    private static final EnumWire<Lease.Verdict, LinkProto.Verdict> VERDICT =
            new EnumWire<>(Lease.Verdict.class, LinkProto.Verdict.class, "VERDICT_");

    private LinkWire() {}

    public static SnapshotProto.Layer write(@Nullable Layer declared) {
        return declared == null ? SnapshotProto.Layer.LAYER_UNSPECIFIED : SnapshotWire.LAYER.write(declared);
    }

    public static LinkProto.Declaration write(Declaration declaration) {
        return LinkProto.Declaration.newBuilder()
                .setTarget(declaration.target())
                .setLayer(write(declaration.layer()))
                .build();
    }

    public static LinkProto.Lease write(Lease lease) {
        return LinkProto.Lease.newBuilder()
                .setTarget(lease.target())
                .setOperation(lease.operation())
                .setVerdict(VERDICT.write(lease.verdict()))
                .setAllowsRetries(lease.allowsRetries())
                .setBeyondBudget(lease.beyondBudget())
                .setDurationMs(Math.toIntExact(lease.duration().toMillis()))
                .build();
    }

    public static @Nullable Layer read(SnapshotProto.Layer declared) {
        return SnapshotWire.LAYER.readIfKnown(declared);
    }

    public static Declaration read(LinkProto.Declaration wire) {
        return new Declaration(wire.getTarget(), read(wire.getLayer()));
    }

    public static Lease read(LinkProto.Lease wire) {
        return new Lease(
                wire.getTarget(),
                wire.getOperation(),
                VERDICT.read(wire.getVerdict()),
                wire.getAllowsRetries(),
                wire.getBeyondBudget(),
                Duration.ofMillis(wire.getDurationMs()));
    }
}
