package io.reprise.proto;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.reprise.policy.Layer;
import io.reprise.proto.v1.SnapshotProto;
import io.reprise.snapshot.Match;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Pause;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import io.reprise.snapshot.Snapshot;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A snapshot to and from its wire form. Equal snapshots give equal bytes. */
public final class SnapshotWire {
    static final EnumWire<Layer, SnapshotProto.Layer> LAYER =
            new EnumWire<>(Layer.class, SnapshotProto.Layer.class, "LAYER_");

    private SnapshotWire() {}

    public static SnapshotProto.Snapshot write(Snapshot snapshot) {
        return writeWithoutDirectory(snapshot).toBuilder()
                .mergeFrom(writeDirectory(snapshot.entries(), snapshot.hosts()))
                .build();
    }

    /** Only the part that is the same for every service. */
    public static SnapshotProto.Snapshot writeDirectory(Set<String> entries, Map<String, String> hosts) {
        SnapshotProto.Snapshot.Builder wire =
                SnapshotProto.Snapshot.newBuilder().addAllEntries(new TreeSet<>(entries));
        new TreeMap<>(hosts)
                .forEach((host, target) -> wire.addHosts(
                        SnapshotProto.Host.newBuilder().setName(host).setTarget(target)));
        return wire.build();
    }

    public static SnapshotProto.Snapshot writeWithoutDirectory(Snapshot snapshot) {
        SnapshotProto.Snapshot.Builder wire = SnapshotProto.Snapshot.newBuilder()
                .setService(snapshot.service())
                .setLayer(LAYER.write(snapshot.layer()))
                .setLayerStored(snapshot.layerStored());
        new TreeMap<>(snapshot.routes())
                .forEach((target, route) -> wire.addRoutes(write(route).setTarget(target)));
        new TreeMap<>(snapshot.fallbacks()).values().forEach(route -> wire.addFallbacks(write(route)));
        for (Pause pause : snapshot.pauses()) {
            wire.addPauses(SnapshotProto.Pause.newBuilder()
                    .setTarget(requireNonNullElse(pause.target(), ""))
                    .setNamesRoute(pause.namesRoute())
                    .setUntilEpochMs(pause.until().toEpochMilli()));
        }
        return wire.build();
    }

    private static SnapshotProto.Route.Builder write(Route route) {
        return SnapshotProto.Route.newBuilder()
                .setLayer(LAYER.write(route.layer()))
                .setLayerStored(route.layerStored())
                .setExternal(route.external())
                .setRule(write(route.rule()))
                .addAllOperations(
                        route.operations().stream().map(SnapshotWire::write).toList());
    }

    private static SnapshotProto.Operation write(Operation operation) {
        SnapshotProto.Operation.Builder wire =
                SnapshotProto.Operation.newBuilder().setName(operation.name()).setRule(write(operation.rule()));
        Match match = operation.match();
        if (match != null) {
            wire.setMatch(SnapshotProto.Match.newBuilder()
                    .setMethod(requireNonNullElse(match.method(), ""))
                    .setPath(requireNonNullElse(match.path(), "")));
        }
        return wire.build();
    }

    private static SnapshotProto.Rule write(Rule rule) {
        SnapshotProto.Rule.Builder wire = SnapshotProto.Rule.newBuilder()
                .setPolicy(PolicyWire.write(rule.policy()))
                .setModeWritten(rule.modeWritten());
        for (Rule.Waived waived : rule.waived()) {
            wire.addWaived(SnapshotProto.Waived.newBuilder()
                    .setRetries(waived.retries())
                    .setUntilEpochMs(waived.until().toEpochMilli()));
        }
        return wire.build();
    }

    /** Throws an unchecked exception that names the cause if any part is invalid or not understood. */
    public static Snapshot read(SnapshotProto.Snapshot wire) {
        return new Snapshot(
                wire.getService(),
                LAYER.read(wire.getLayer()),
                wire.getLayerStored(),
                wire.getRoutesList().stream().collect(toMap(SnapshotProto.Route::getTarget, SnapshotWire::read)),
                wire.getFallbacksList().stream().map(SnapshotWire::read).collect(toMap(Route::layer, route -> route)),
                Set.copyOf(wire.getEntriesList()),
                wire.getHostsList().stream().collect(toMap(SnapshotProto.Host::getName, SnapshotProto.Host::getTarget)),
                wire.getPausesList().stream()
                        .map(pause -> new Pause(
                                emptyToNull(pause.getTarget()),
                                pause.getNamesRoute(),
                                Instant.ofEpochMilli(pause.getUntilEpochMs())))
                        .toList());
    }

    private static Route read(SnapshotProto.Route wire) {
        return new Route(
                LAYER.read(wire.getLayer()),
                wire.getLayerStored(),
                wire.getExternal(),
                read(wire.getRule()),
                wire.getOperationsList().stream().map(SnapshotWire::read).toList());
    }

    private static Operation read(SnapshotProto.Operation wire) {
        Match match = wire.hasMatch()
                ? new Match(
                        emptyToNull(wire.getMatch().getMethod()),
                        emptyToNull(wire.getMatch().getPath()))
                : null;
        return new Operation(wire.getName(), match, read(wire.getRule()));
    }

    private static Rule read(SnapshotProto.Rule wire) {
        return new Rule(
                PolicyWire.read(wire.getPolicy()),
                wire.getWaivedList().stream()
                        .map(each -> new Rule.Waived(each.getRetries(), Instant.ofEpochMilli(each.getUntilEpochMs())))
                        .toList(),
                wire.getModeWritten());
    }

    private static @Nullable String emptyToNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
