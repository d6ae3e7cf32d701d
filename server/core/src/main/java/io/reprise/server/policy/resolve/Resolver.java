package io.reprise.server.policy.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.AsTarget;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Waiver;
import io.reprise.server.policy.model.Words;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resolves the policies of one caller's routes. */
public final class Resolver {
    /** Stands for any service that has no entry. No real name is empty. */
    public static final String ANYONE = "";

    private static final Map<Layer, Step> BUILT_IN = Arrays.stream(Layer.values())
            .collect(Collectors.toUnmodifiableMap(
                    layer -> layer, layer -> new Step(Level.BUILT_IN, "", null, Settings.of(Policy.builtIn(layer)))));

    private final Catalog catalog;
    private final String caller;
    private final ServiceEntry entry;
    private final Layer callerLayer;
    private final Map<String, Layer> declaredLayers = new HashMap<>();

    /** Takes what the caller's code declares: its own layer, and its targets with theirs. */
    public Resolver(Catalog catalog, String caller, @Nullable Layer declared, Collection<Declaration> targets) {
        this.catalog = catalog;
        this.caller = caller;
        this.entry = catalog.service(caller);
        this.callerLayer = requireNonNullElse(layerOf(catalog, caller, declared, Layer.GATEWAY), Layer.SERVICE);
        for (Declaration each : targets) {
            Layer layer = each.layer();
            if (layer != null) {
                declaredLayers.merge(each.target(), layer, (a, b) -> a.builtInCap() <= b.builtInCap() ? a : b);
            }
        }
    }

    public Resolver(Catalog catalog, String caller, Declarations declarations) {
        this(catalog, caller, declarations.layerOf(caller), declarations.targetsOf(caller));
    }

    static Step builtIn(Layer layer) {
        return requireNonNull(BUILT_IN.get(layer));
    }

    /** An operation that has no entry takes the route's policy. */
    public Resolution resolve(String target, @Nullable String operation) {
        return resolve(governing(target), target, operation, null);
    }

    /** What a level would give if none of its own fields were written: the levels before it, and its template. */
    public Resolution inherited(String target, @Nullable String operation, Level level) {
        return resolve(governing(target), target, operation, level);
    }

    /** The policy for any target with no entry that this layer governs. */
    Resolution fallback(Layer layer, @Nullable String operation) {
        return resolve(layer, ANYONE, operation, null);
    }

    private Layer governing(String target) {
        return Layer.governing(callerLayer, layerOf(catalog, target, declaredLayers.get(target), Layer.DATABASE));
    }

    /**
     * A stored layer wins over a declared one. But an editor may have stored it before the code was ever run, so theirs
     * gives way to {@code strict}, the layer that lowers the cap at this end of a route.
     */
    private static @Nullable Layer layerOf(Catalog catalog, String service, @Nullable Layer declared, Layer strict) {
        Layer stored = catalog.service(service).layer();
        return stored == null || (declared == strict && catalog.hasEditorsLayer(service)) ? declared : stored;
    }

    /** Whether a target's layer stands whatever an agent goes on to declare for it. */
    boolean isLayerSettled(String target) {
        return catalog.service(target).layer() != null
                && (declaredLayers.containsKey(target) || !catalog.hasEditorsLayer(target));
    }

    private Resolution resolve(Layer layer, String target, @Nullable String operation, @Nullable Level unwritten) {
        AsTarget asTarget = requireNonNullElse(catalog.service(target).asTarget(), AsTarget.EMPTY);
        RouteEntry route = entry.routeTo(target);
        List<Step> steps = new ArrayList<>();
        steps.add(builtIn(layer));
        add(steps, Level.LAYER, Words.of(layer), catalog.layer(layer).defaults());
        add(steps, Level.TARGET, target, asTarget.settings());
        add(steps, Level.DEFAULTS, caller, entry.defaults());
        add(steps, Level.ROUTE, target, route.settings());
        Layer capping = layer;
        if (Operation.TRANSACTIONS.equals(operation)) {
            // Repeating a whole transaction is the caller's business logic, so the statements' settings do not bind it.
            capping = Layer.governing(callerLayer, null);
            steps.replaceAll(step -> new Step(
                    step.level(), step.owner(), step.template(), step.settings().budgetAndMode()));
            steps.set(
                    0, new Step(Level.BUILT_IN, "", "transaction", Settings.of(Policy.forTransactions(Layer.SERVICE))));
        }
        if (operation != null) {
            add(steps, Level.OPERATION, operation, route.settingsOf(operation));
        }
        steps.removeIf(step -> step.level() == unwritten && step.template() == null);

        Map<String, Waiver> waivers = new TreeMap<>(catalog.waiversOf(caller));
        waivers.values().removeIf(waiver -> !waiver.covers(target, operation));
        return new Resolution(
                new Merge(steps), new Ceiling(capping, catalog.cap(capping), target, asTarget.maxRetries()), waivers);
    }

    private void add(List<Step> steps, Level level, String owner, @Nullable Settings settings) {
        if (settings == null) {
            return;
        }
        String name = settings.template();
        Settings template = name == null ? null : catalog.template(name);
        if (template != null) {
            steps.add(new Step(level, owner, name, template));
        }
        steps.add(new Step(level, owner, null, settings));
    }

    Catalog catalog() {
        return catalog;
    }

    String caller() {
        return caller;
    }

    Layer callerLayer() {
        return callerLayer;
    }
}
